/* Writes JUnit XML as Jenkins, GitLab and GitHub's actions read it. All text is escaped here. */
#pragma once

#include <glib.h>

typedef enum { JUNIT_PASSED, JUNIT_FAILURE, JUNIT_ERROR, JUNIT_SKIPPED, JUNIT_OUTCOMES } Outcome;

typedef struct {
    const char *name;
    Outcome outcome;
    const char *message; /* one line, or NULL; a passed case gives it as its output */
    const char *details; /* such as a build log, or NULL */
} JunitCase;

typedef struct Junit Junit;

Junit *junit_begin(const char *name);
/* Starts a suite, which is also the class name of the cases that follow. */
void junit_suite(Junit *junit, const char *name);
void junit_case(Junit *junit, JunitCase test);
/* A suite with one error, for a driver that does not load. */
void junit_driver_failure(Junit *junit);
/* Frees `junit` and returns the document. */
char *junit_end(Junit *junit);
