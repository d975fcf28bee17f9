/* The readers, one for each instruction set, and what they share. A reader accepts any text. */
#pragma once

#include "code/readers/listing.h"

Listing *read_amdgcn(const char *text); /* LLVM's assembly for AMD GPUs */
Listing *read_gen(const char *text);    /* Intel's, each kernel below a line ".kernel NAME" */
Listing *read_sass(const char *text);   /* what nvdisasm prints */
Listing *read_ptx(const char *text);

/* The lines of `text` that are not blank, trimmed, with each run of blanks made one space. */
GStrv reader_lines(const char *text);

/* Ends `line` at the first `mark`, and returns it trimmed. */
char *reader_cut(char *line, const char *mark);

/* Whether `word` starts with one of the space-separated `prefixes`. */
bool reader_starts(const char *word, const char *prefixes);

/* Sets *figure to the number after `key`, if `line` starts with that. */
bool reader_figure(const char *line, const char *key, gint64 *figure);

/* The number at `digits`, kept small enough to compute register numbers from. */
guint reader_index(const char *digits);

/* A table ends with NULL prefixes; its first row that fits an opcode counts. */
typedef struct {
    const char *prefixes;
    Operation operation;
    Flow flow;
} OpcodeRow;

void reader_classify(Instruction *instruction, const OpcodeRow *table);

/* The opcodes that have each effect, as space-separated prefixes. Stores are tried first. */
typedef struct {
    const char *stores, *loads, *divisions;
} EffectOpcodes;

Effect reader_effect(const char *opcode, const EffectOpcodes *opcodes);

/* The names that the `.file` directives among `lines` give, by their numbers. */
GHashTable *reader_files(char *const *lines);

/* Takes the next instructions' position from `line`, if that is a `.loc` directive. */
bool reader_position(Listing *listing, GHashTable *files, const char *line);

/* Line information brings labels that nothing jumps to. They would only cut blocks up. */
void reader_label(Listing *listing, char *line);
