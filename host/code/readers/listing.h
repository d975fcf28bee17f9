/* Generated code in the form that the analysis needs, whatever its instruction set. */
#pragma once

#include "run/record.h"

/* Readers number their registers from 1. A wide register is several numbers in a row. */
typedef guint Register;
enum { NO_REGISTER = 0, READ_LIMIT = 6, WRITE_LIMIT = 3 };

typedef enum {
    FLOW_NEXT,
    FLOW_JUMP,   /* to its target */
    FLOW_CALL,   /* of its target; without one, of the symbol in the register that it reads */
    FLOW_END,    /* of the kernel or the function */
    FLOW_UNKNOWN /* a computed jump */
} Flow;

/* Only what it takes to follow a loop's counter and its bound. */
typedef enum {
    OP_OTHER,
    OP_ADD, /* the sum of its reads and its constant, which covers copies too */
    OP_COMPARE,
    OP_AND,
    OP_SHIFT_DOWN,
    OP_SCALE,    /* a multiplication, or any other shift */
    OP_ARGUMENT, /* reads the kernel's arguments, unless its address came from one */
    OP_MEMORY,   /* any other load, and stores, atomics and barriers */
    OP_FREE,     /* padding or a hint: it is not counted */
} Operation;

/* The dear things that a loop's summary counts. An atomic is a store. */
typedef enum { EFFECT_NONE, EFFECT_LOAD, EFFECT_STORE, EFFECT_DIVISION } Effect;

/* Where in the source an instruction came from. The line is 0 when that is not known. */
typedef struct {
    const char *file; /* without its folder; equal names are one pointer */
    guint line, column;
} Position;

typedef struct {
    Register first;
    guint count;
} Span;

typedef struct {
    const char *text, *opcode;
    const char *label;  /* the last label that stands before it, or NULL */
    const char *target; /* the label or the symbol that it names, or NULL */
    Flow flow;
    Operation operation;
    Effect effect;
    Position position;
    guint address;      /* within its kernel; only where positions come from a table */
    Register guard;     /* it takes effect only if this says so; or NO_REGISTER */
    bool uses_argument; /* one operand is an argument of the kernel */
    bool repeats;       /* an earlier instruction, for other work-items: it is not counted */
    bool has_constant;
    gint64 constant;
    guint read_count, write_count;
    Register reads[READ_LIMIT];
    Span writes[WRITE_LIMIT];
} Instruction;

/* A kernel, with the figures that its listing gives; the others are UNKNOWN. */
typedef struct {
    const char *name; /* also the label of its first instruction */
    Resources resources;
} ListedKernel;

typedef struct {
    const char *isa;        /* the instruction set, such as "sass" */
    GArray *instructions;   /* Instruction */
    GHashTable *labels;     /* name -> the index of the next instruction */
    GPtrArray *kernels;     /* ListedKernel * */
    bool arguments_arrive;  /* in registers, so that one never written holds an argument */
    const char *next_label; /* while reading */
    Position next_position;
    GStringChunk *strings;
} Listing;

Listing *listing_new(const char *isa);
void listing_free(Listing *listing);

const Instruction *listing_at(const Listing *listing, guint index);
/* False when no instruction follows such a label. */
bool listing_find(const Listing *listing, const char *label, guint *index);
ListedKernel *listing_kernel(const Listing *listing, const char *name);
/* A kernel's instructions, up to the next kernel's. */
Span listing_extent(const Listing *listing, const ListedKernel *kernel);

/* The rest is for readers. */

Position listing_position(Listing *listing, const char *path, guint line, guint column);

/* A copy of `text` that lives as long as the listing. */
const char *listing_keep(Listing *listing, const char *text);
void listing_add_label(Listing *listing, const char *name);
ListedKernel *listing_add_kernel(Listing *listing, const char *name);
/* The pointer is good until the next one is added. */
Instruction *listing_add(Listing *listing, const char *text, const char *opcode);

/* These ignore NO_REGISTER, and whatever is past the limits. */
void instruction_reads(Instruction *instruction, Register source);
void instruction_writes(Instruction *instruction, Span span);
/* Takes `word` as the constant if it is a whole number, and says whether it was. */
bool instruction_constant(Instruction *instruction, const char *word);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Listing, listing_free)
