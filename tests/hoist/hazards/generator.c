#include "generator.h"

#include <string.h>

static const char PRELUDE[] =
    "#pragma OPENCL FP_CONTRACT OFF\n"
    "typedef uint word;\n"
    "typedef struct { uint a; uint b[2]; } Pair;\n"
    "constant uint table[4] = {3, 1, 4, 1};\n"
    "#define SQUARE(v) ((v) * (v))\n"
    "#define LOOSE(a, b) a * 3u + b\n"
    "#define LARGER(a, b) ((a) > (b) ? (a) : (b))\n"
    "#define PLUS(v) + (v) / 3u\n"
    "#define CAPTURED (t0 / (u0 | 1u))\n"
    "#define ADD(to, v) to += v\n"
    "#define TWICE(s) s; s\n"
    "#define EACH(i, count) for (int i = 0; i < (count); i++)\n"
    "#ifdef " DRIVER_MACRO "\n"
    "#define TICK(v) v++\n"
    "#define APART 1\n"
    "#define FACTOR 3u + 1u\n"
    "enum { GAP = 0 };\n"
    "uint by_driver(uint v, uint *to) { return *to += v; }\n"
    "#else\n"
    "#define TICK(v)\n"
    "#define APART 0\n"
    "#define FACTOR 3u\n"
    "enum { GAP = 1 };\n"
    "uint by_driver(uint v, uint *to) { return v * v / 7u + v / (*to | 1u); }\n"
    "#endif\n"
    "uint mixed(uint v) { return (v ^ v >> 7) * 2654435761u + v / (v % 5u + 1u); }\n"
    "uint total(global const uint *from, int count)\n"
    "{\n"
    "    uint sum = 0;\n"
    "    for (int i = 0; i < count; i++)\n"
    "        sum += from[i] * from[count - 1];\n"
    "    return sum;\n"
    "}\n"
    "uint peek(global const uint *at) { return *at * 3u; }\n"
    "uint poke(global uint *at) { return ++*at; }\n"
    "void nudge(uint list[4]) { list[1] += list[0]; }\n"
    "void spread(global uint to[], global const uint from[], int count)\n"
    "{\n"
    "    for (int i = 0; i < count; i++)\n"
    "        to[i] += from[1];\n"
    "}\n"
    "void bump(uint *at) { *at += 3u; }\n"
    "void add_up(global uint *to, global const uint *from, int count)\n"
    "{\n"
    "    for (int i = 0; i < count; i++)\n"
    "        to[0] += from[i] + from[0];\n"
    "}\n"
    "uint shaped(float width, uint v)\n"
    "{\n"
    "    const float square = width * width;\n"
    "    const float scale = sqrt(square + 1.0f) * 64.0f;\n"
    "    return v + convert_uint_sat(scale);\n"
    "}\n";

/* In a template, each capital after $ is filled in afresh:
 *   E an expression   F one of floats   V a variable   W one to write   C a condition
 *   S a statement     B a block         M a place in p or q             I a counter
 * A digit fills in as the letter after it, and then stands for the same text again. */
static const char *const expressions[] = {
    "($E + $E)",
    "($E * $E)",
    "($E ^ $E)",
    "$V * $V + $V",
    "($E >> 3)",
    "($C ? $E : $E)",
    "$E / ($V | 1u)",
    "$E % ($V | 1u)",
    "(d ? $E / d : 1u)",
    "(d ? $E % d : 2u)",
    "(uint)((int)$V / (m | 64))",
    "(uint)((int)$V % ((int)d | 1 ? 7 - 2 * m : 1))",
    "(uint)(((long)$V << 20) / (long)(-5 - 2 * n))",
    "(uint)((ulong)$V * $V % ((ulong)d + 1))",
    "(uint)((size_t)$V / (m | 64))",
    "in[$V & 15]",
    "in[3]",
    "(k < 16 ? in[k] : 0u)",
    "(k >= 16 || in[k] > 9u)",
    "(n > 0 ? in[n - 1] : 5u)",
    "$M",
    "$M",
    "(k < 8 ? p[at + k] : 1u)",
    "table[$V & 3]",
    "own[$V & 3]",
    "own[1]",
    "*alias",
    "*slot",
    "pair.a",
    "pair.b[$V & 1]",
    "lanes.x",
    "(lanes * $V + lanes.wzyx).y",
    "cells[id]",
    "((volatile global uint *)p)[at]",
    "vload2(0, q + at).y",
    "mixed($E)",
    "total(in, n)",
    "total(p + at, m)",
    "peek(q + at + 1)",
    "(k < 16 ? peek(in + k) : 0u)",
    "shaped(x, $E)",
    "shaped($F, $E)",
    "SQUARE($E)",
    "(LOOSE($E, $E) * 5u)",
    "LARGER($E, $E)",
    "($E * 2u PLUS($V))",
    "CAPTURED",
    "(in[3] * FACTOR * $V)",
    "(mixed(d + APART) - mixed(d + 0))",
    "convert_uint_sat($F * 99.0f)",
    "rotate((uint)($E), $V)",
    "(uint)sizeof($V / $V)",
};
static const char *const floats[] = {
    "x",
    "x",
    "sin($F)",
    "(float)($V & 7)",
    "($F * $F + 0.5f)",
    "sqrt(fabs($F))",
    "y",
    "(x / (y * y + 1.0f))",
    "dot((float2)($F, x), (float2)(x + 1))",
};
static const char *const conditions[] = {
    "n > 2",   "d",         "k < 16", "$I & 1",       "$I == m",  "($V & 3) == 1",
    "$E > $E", "(acc & 4)", "!($C)",  "($C) && ($C)", "x > 0.5f", "id == 0",
};
static const char *const places[] = {
    "p[at]",
    "p[at]",
    "q[at]",
    "p[at + 1]",
    "q[at + 2]",
    "p[at + GAP]",
    "p[at + 1 - APART]",
    "p[at + ($V & 7)]",
    "q[at + ($I & 7)]",
    "*slot",
    "slot[1]",
    "((global uint2 *)p)[id * 4].y",
    "((global Pair *)(q + at))->b[1]",
};
static const char *const statements[] = {
    "acc = acc * 31u + $E;",
    "acc = acc * 31u + $E;",
    "acc += $E; /* a comment */",
    "acc ^= $E + $I;",
    "acc += $1E * $I + $1;",
    "$M += $E;",
    "$M += $E;",
    "$M = $E;",
    "$1M = $1 * 3u + $E;",
    "$M++;",
    "ADD($M, $E);",
    "$W = $E;",
    "$W++;",
    "nudge(own);",
    "spread(p + at, p + at, m);",
    "p[at + (t1 & 3) + 1] += acc; t1 = d; acc += p[at + (t1 & 3)];",
    "for (uint c = 0; c < (p[at] & 3); c++) q[at + ($I & 7)] += c; p[at]++;",
    "y = $F;",
    "own[$V & 3] += $E;",
    "pair.b[1] = $E;",
    "lanes.xy += $V;",
    "*alias += $E;",
    "bump(&t1);",
    "bump(own + 1);",
    "acc += poke(q + at + 1);",
    "add_up(p + at, q + at, m);",
    "vstore2((uint2)($V, acc), 0, p + at);",
    "slot = q + at + ($V & 3);",
    "alias = own + 1;",
    "atomic_add(&q[at], $V);",
    "atomic_inc(shared + 7);",
    "if (k < 8)\n$>p[at + k] += $E;",
    "if (id == 0)\n$>shared[1] += $E;",
    "if (k < 16)\n$>acc += in[k] / ($V | 1u);",
    "if (d)\n$>acc += $E / d;",
    "$W /= ($V | 1u);",
    "TWICE(acc += $E * acc);",
    "y += frexp(x, (int *)&t1);",
    "if ($C) $B",
    "if ($C) $B else $B",
    ("switch ($V & 3) {\ncase 0:\n$>acc += $E;\ncase 1:\n$>t0 = $E;\n$>break;\ndefault:\n$>acc += "
     "t0 / 3u;\n}"),
};
/* Each of these makes hoist give up on the loop or on the whole kernel. */
static const char *const hidden[] = {
    "TICK(t0);",
    "acc += by_driver($V, &t1);",
    "\n#ifdef " DRIVER_MACRO "\n$W += 7u;\n#endif\n",
    "\n#ifdef " DRIVER_MACRO "\nalias = &u0;\nslot = p + at;\n#endif\n",
    "\n#ifndef " DRIVER_MACRO "\n$M = 1;\n#endif\n",
};
/* Only in a loop, and only where no barrier waits for the work-item. */
static const char *const jumps[] = {
    "if ($C)\n$>break;",
    "if ($C)\n$>continue;",
    "if (k >= 16)\n$>continue;\nacc += in[k] * in[k];",
    "if ($I + k >= 16u || k >= 16)\n$>break;\nacc += in[k];",
    "if ($C) { p[at + 7] = acc; return; }",
};
static const char *const exchanges[] = {
    "barrier(CLK_LOCAL_MEM_FENCE);\ncells[1 - id] = $V;\nbarrier(CLK_LOCAL_MEM_FENCE);",
    ("barrier(CLK_GLOBAL_MEM_FENCE);\nshared[2 + id] += $V;\nbarrier(CLK_GLOBAL_MEM_FENCE);\nacc "
     "+= "
     "shared[3 - id];"),
};
/* $J is the new counter. `body` is valid only when the loop runs a trip. */
static const struct {
    const char *head, *body, *tail;
    bool is_uniform;
} loops[] = {
    {"for (int $J = 0; $J < n; $J++)", "acc += in[n - 1];", "", true},
    {"for (int $J = 0; $J < m; ++$J)", "p[at + m - 1] += $E;", "", true},
    {"for (int $J = 0; $J < 3; $J++)", "", "", true},
    {"for (int $J = n; $J > 0; $J -= 2)", "acc += in[n - 1] / (uint)n;", "", true},
    {"for (uint $J = 0; $J < (in[2] & 3); $J++)", "acc += in[(in[2] & 3) - 1];", "", true},
    {"for (int $J = $I & 3, end = m; $J < end; $J++)", "acc += in[m - 1];", "", false},
    {"for (uint $J = 0; $J < (p[at] & 3); $J++)", "", "", false},
    {"for (int $J = 0; $J < n && k < 16; $J += 1 + (in[k] & 1))", "acc += in[k];", "", true},
    {"EACH($J, m)", "acc += in[m - 1];", "", true},
    {"\n#pragma unroll 2\nfor (int $J = 0; $J < n; $J++)", "", "", true},
    {"{ int $J = 0;\nwhile ($J++ < n)", "acc += in[n - 1];", " }", true},
    {"{ int $J = 0;\nwhile ($J < m)", "$J++; q[at + m - 1] += $V;", " }", true},
    {"{ int $J = 0;\ndo", "", " while (++$J < n); }", true},
};

typedef struct {
    GRand *random;
    GPtrArray *variables, *writable, *counters; /* in scope */
    int depth, nesting;                         /* of the expression, and of statements */
    bool has_barriers, has_hidden, is_uniform, in_loop;
} Writer;

#define PICK(writer, list) (list)[g_rand_int_range((writer)->random, 0, G_N_ELEMENTS(list))]

static void append_statement(Writer *writer, GString *out);
static void fill(Writer *writer, GString *out, const char *template);

static bool one_in(const Writer *writer, int odds)
{
    return g_rand_int_range(writer->random, 0, odds) == 0;
}

static const char *any_of(const Writer *writer, const GPtrArray *list)
{
    return list->pdata[g_rand_int_range(writer->random, 0, (gint32)list->len)];
}

static void new_line(const Writer *writer, GString *out)
{
    g_string_append_printf(out, "\n%*s", 4 * writer->nesting, "");
}

static void append_block(Writer *writer, GString *out, const char *first)
{
    const guint variables = writer->variables->len, writable = writer->writable->len;
    g_string_append_c(out, '{');
    writer->nesting++;
    if (*first) {
        new_line(writer, out);
        fill(writer, out, first);
    }
    /* Few names, so that they shadow each other. */
    static const char *const names[] = {"u0", "u1", "t0", "value"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        if (!one_in(writer, 5))
            continue;
        /* A variable is in scope in its own initialiser. */
        g_autoptr(GString) value = g_string_new(NULL);
        fill(writer, value, "$E");
        if (strstr(value->str, names[i]) || strstr(value->str, "CAPTURED"))
            continue;
        new_line(writer, out);
        g_string_append_printf(out,
                               one_in(writer, 4) ? "word %s = %s, *none = 0;" : "word %s = %s;",
                               names[i], value->str);
        g_ptr_array_add(writer->variables, GSIZE_TO_POINTER(names[i]));
        break;
    }
    for (int count = g_rand_int_range(writer->random, 1, 4); count > 0; count--) {
        new_line(writer, out);
        append_statement(writer, out);
    }
    writer->nesting--;
    new_line(writer, out);
    g_string_append_c(out, '}');
    g_ptr_array_set_size(writer->variables, (gint)variables);
    g_ptr_array_set_size(writer->writable, (gint)writable);
}

static void fill_letter(Writer *writer, GString *out, char letter)
{
    const bool is_leaf = writer->depth > 2 || (writer->depth > 0 && one_in(writer, 3));
    const bool was_uniform = writer->is_uniform;
    writer->depth += letter != 'B';
    if (letter == 'V' || (letter == 'E' && is_leaf))
        g_string_append(out, any_of(writer, writer->variables));
    else if (letter == 'W')
        g_string_append(out, any_of(writer, writer->writable));
    else if (letter == 'I')
        g_string_append(out, any_of(writer, writer->counters));
    else if (letter == 'J')
        g_string_append(out, writer->counters->pdata[writer->counters->len - 1]);
    else if (letter == 'E')
        fill(writer, out, PICK(writer, expressions));
    else if (letter == 'F')
        fill(writer, out, is_leaf ? "x" : PICK(writer, floats));
    else if (letter == 'C')
        fill(writer, out, writer->depth > 4 ? "n > 1" : PICK(writer, conditions));
    else if (letter == 'M')
        fill(writer, out, PICK(writer, places));
    else if (letter == '>')
        g_string_append(out, "    ");
    writer->is_uniform = false;
    if (letter == 'B')
        append_block(writer, out, "");
    writer->is_uniform = was_uniform;
    writer->depth -= letter != 'B';
}

static void fill(Writer *writer, GString *out, const char *template)
{
    g_autoptr(GString) kept = g_string_new(NULL);
    for (const char *at = template; *at; at++) {
        if (*at == '\n') {
            new_line(writer, out);
        } else if (*at != '$') {
            g_string_append_c(out, *at);
        } else if (*++at != '1') {
            fill_letter(writer, out, *at);
        } else {
            if (kept->len == 0)
                fill_letter(writer, kept, *++at);
            g_string_append(out, kept->str);
        }
    }
}

static void append_loop(Writer *writer, GString *out, bool may_be_bare)
{
    static const char *const names[] = {"i", "j", "l"};
    const Writer outside = *writer;
    size_t form = 0;
    do
        form = (size_t)g_rand_int_range(writer->random, 0, G_N_ELEMENTS(loops));
    while (!may_be_bare && *loops[form].head == '\n');
    /* Its first value may use the counters outside it. */
    g_autoptr(GString) head = g_string_new(loops[form].head);
    g_string_replace(head, "$I", any_of(writer, writer->counters), 0);
    const char *name = names[writer->counters->len - 1];
    g_ptr_array_add(writer->counters, GSIZE_TO_POINTER(name));
    fill(writer, out, head->str);
    writer->in_loop = true;
    writer->is_uniform &= loops[form].is_uniform;
    const bool counts_in_body = g_str_has_prefix(loops[form].body, "$J");
    if (!counts_in_body && writer->counters->len < 3 && one_in(writer, 5)) {
        writer->nesting++;
        new_line(writer, out);
        append_loop(writer, out, false);
    } else {
        g_string_append_c(out, ' ');
        append_block(writer, out, counts_in_body || one_in(writer, 3) ? loops[form].body : "");
    }
    fill(writer, out, loops[form].tail);
    g_ptr_array_set_size(writer->counters, (gint)writer->counters->len - 1);
    *writer = outside;
}

static void append_statement(Writer *writer, GString *out)
{
    const bool may_nest = writer->nesting < 4;
    if (may_nest && writer->counters->len < 3 && one_in(writer, 6)) {
        append_loop(writer, out, true);
    } else if (writer->has_barriers && writer->is_uniform && one_in(writer, 3)) {
        fill(writer, out, PICK(writer, exchanges));
    } else if (!writer->has_barriers && writer->in_loop && one_in(writer, 9)) {
        fill(writer, out, PICK(writer, jumps));
    } else if (writer->has_hidden && one_in(writer, 4)) {
        fill(writer, out, PICK(writer, hidden));
    } else {
        const char *template = PICK(writer, statements);
        fill(writer, out, !may_nest && strstr(template, "$B") ? statements[0] : template);
    }
}

static GPtrArray *list_of(const char *const *words)
{
    GPtrArray *list = g_ptr_array_new();
    for (; *words; words++)
        g_ptr_array_add(list, GSIZE_TO_POINTER(*words));
    return list;
}

static void append_kernel(GRand *random, GString *out, guint number)
{
    g_autoptr(GPtrArray) variables =
        list_of((const char *[]){"u0", "u1", "t0", "t1", "d", "id", "k", "acc", NULL});
    g_autoptr(GPtrArray) writable = list_of((const char *[]){"t0", "t1", "u1", NULL});
    g_autoptr(GPtrArray) counters = list_of((const char *[]){"n", NULL});
    Writer writer = {random, variables, writable, counters, .nesting = 1, .is_uniform = true};
    writer.has_barriers = one_in(&writer, 6);
    writer.has_hidden = one_in(&writer, 8);
    g_string_append_printf(
        out,
        "\nkernel void hazard%u(global const uint *in, global uint *p, global uint *q,\n"
        "    global uint *shared, int n, int m, uint k, uint d, float x)\n{",
        number);
    fill(&writer, out,
         "\nlocal uint cells[2];\nconst uint id = get_global_id(0), at = id * 8;"
         "\nuint acc = id, u0 = in[0], u1 = in[1], t0 = in[4], t1 = in[5], own[4] = {1, 2, 3, d};"
         "\nuint *alias = &t1;\nglobal uint *slot = q + at + 4;\nPair pair = {d, {k, 2}};"
         "\nuint4 lanes = (uint4)(u0, u1, k, d);\nfloat y = x;\ncells[id] = u0;\n");
    for (int count = g_rand_int_range(random, 1, 3); count > 0; count--) {
        if (one_in(&writer, 3))
            fill(&writer, out, one_in(&writer, 2) ? "p[at] = $V;\n" : "$M = 0;\n");
        if (writer.has_hidden && one_in(&writer, 3))
            fill(&writer, out, PICK(&writer, hidden));
        append_loop(&writer, out, true);
        new_line(&writer, out);
    }
    fill(&writer, out,
         "p[at + 7] += acc + t0 + t1 + u0 + u1 + own[1] + pair.b[1] + lanes.x + as_uint(y);");
    g_string_append(out, "\n}\n");
}

char *generate_kernels(GRand *random, guint count)
{
    GString *out = g_string_new(PRELUDE);
    for (guint i = 0; i < count; i++)
        append_kernel(random, out, i);
    return g_string_free(out, FALSE);
}
