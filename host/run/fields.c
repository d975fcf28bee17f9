#include "run/fields.h"

#include <stddef.h>

#include "run/record.h"

#define RESOURCE(member)                                                                           \
    .key = #member, .kind = FIELD_INTEGER, .offset = offsetof(Measurement, resources.member),      \
    .fallback = UNKNOWN
#define VARIANT(name, role)                                                                        \
    .key = (name), .kind = FIELD_RECORD, .offset = offsetof(Cell, variants[role]),                 \
    .schema = &measurement_schema

static void free_cell(void *record)
{
    schema_free(&cell_schema, record);
}

static void free_probe_info(void *record)
{
    schema_free(&probe_info_schema, record);
}

static void free_source(void *record)
{
    schema_free(&source_schema, record);
}

static void free_output(void *record)
{
    schema_free(&output_schema, record);
}

static const Field output_fields[] = {
    {FIELD(Output, name, TEXT), .required = true},
    {FIELD(Output, type, TEXT), .required = true},
    {FIELD(Output, bytes, INTEGER)},
    {FIELD(Output, within, OPTIONAL_TEXT)},
    {FIELD(Output, offset, INTEGER)},
    {FIELD(Output, channel_type, INTEGER)},
    {FIELD(Output, digest, TEXT), .required = true},
    {FIELD(Output, sample, TEXT)},
    {FIELD(Output, step, INTEGER), .fallback = 1},
    {FIELD(Output, whole, FLAG)},
    {FIELD(Output, movement, OPTIONAL_TEXT)},
    {FIELD(Output, unmoved, REAL)},
    {FIELD(Output, usual_size, REAL)},
    {FIELD(Output, varies, FLAG)},
    {FIELD(Output, expected, FLAG)},
    {FIELD(Output, in_place, FLAG)},
    {FIELD(Output, effect, OPTIONAL_TEXT)},
    {FIELD(Output, relative, REAL), .fallback = UNKNOWN},
    {FIELD(Output, absolute, REAL)},
    {},
};
const Schema output_schema = {sizeof(Output), output_fields, free_output};

static const Field measurement_fields[] = {
    {FIELD(Measurement, kernel, OPTIONAL_TEXT)},
    {FIELD(Measurement, trips, INTEGER)},
    {FIELD(Measurement, samples, INTEGERS)},
    {.key = "baseline", .kind = FIELD_INTEGERS, .offset = offsetof(Measurement, overhead)},
    {FIELD(Measurement, flat, FLAG)},
    {FIELD(Measurement, passes, INTEGERS)},
    {FIELD(Measurement, least_overhead, INTEGER)},
    {FIELD(Measurement, outputs, RECORDS), .schema = &output_schema},
    {RESOURCE(registers)},
    {RESOURCE(spill_bytes)},
    {RESOURCE(private_bytes)},
    {RESOURCE(code_bytes)},
    {RESOURCE(scalar_registers)},
    {RESOURCE(scratch_bytes)},
    {RESOURCE(local_bytes)},
    {RESOURCE(simd_width)},
    {RESOURCE(occupancy)},
    {RESOURCE(most_occupancy)},
    {.key = "occupancy_limit",
     .kind = FIELD_ENUM,
     .offset = offsetof(Measurement, resources.occupancy_limit),
     .names = occupancy_limit_names},
    {FIELD(Measurement, loop_work, REAL), .fallback = UNKNOWN},
    {FIELD(Measurement, loop_least, REAL), .fallback = UNKNOWN},
    {FIELD(Measurement, loop_guessed, FLAG)},
    {FIELD(Measurement, loop_accesses, REAL), .fallback = UNKNOWN},
    {FIELD(Measurement, detail, OPTIONAL_TEXT)},
    {FIELD(Measurement, listing, OPTIONAL_TEXT)},
    {},
};
static const Schema measurement_schema = {sizeof(Measurement), measurement_fields, NULL};

static const Field cell_fields[] = {
    {FIELD(Cell, probe, TEXT), .required = true},
    {FIELD(Cell, options, TEXT)},
    {FIELD(Cell, shape, ENUM), .required = true, .names = shape_names},
    {FIELD(Cell, evidence, ENUM), .required = true, .names = evidence_names},
    {FIELD(Cell, status, ENUM), .required = true, .names = status_names},
    {FIELD(Cell, note, OPTIONAL_TEXT), .anonymous = true},
    {FIELD(Cell, log, OPTIONAL_TEXT), .anonymous = true},
    {FIELD(Cell, doubt, OPTIONAL_TEXT), .anonymous = true},
    {FIELD(Cell, partly_checked, FLAG)},
    {FIELD(Cell, order_excused, FLAG)},
    {FIELD(Cell, clock, ENUM), .names = clock_names},
    {FIELD(Cell, tick, INTEGER)},
    {FIELD(Cell, serial, FLAG)},
    {FIELD(Cell, load, INTEGER)},
    {FIELD(Cell, seed, INTEGER), .fallback = UNKNOWN},
    {FIELD(Cell, output_trips, INTEGER), .fallback = UNKNOWN},
    {FIELD(Cell, global, INTEGERS)},
    {FIELD(Cell, local, INTEGERS)},
    {FIELD(Cell, isa, OPTIONAL_TEXT)},
    {VARIANT("plain", ROLE_PLAIN)},
    {VARIANT("hand", ROLE_HAND)},
    {VARIANT("control", ROLE_CONTROL)},
    {},
};
const Schema cell_schema = {sizeof(Cell), cell_fields, free_cell};

static const Field device_fields[] = {
    {FIELD(Device, vendor, TEXT), .required = true},
    {FIELD(Device, name, TEXT), .required = true},
    {FIELD(Device, board, TEXT)},
    {FIELD(Device, driver, TEXT), .required = true},
    {FIELD(Device, platform, TEXT)},
    {FIELD(Device, platform_version, TEXT)},
    {FIELD(Device, version, TEXT)},
    {FIELD(Device, type, ENUM), .required = true, .names = device_type_names},
    {FIELD(Device, slot, INTEGER)},
    {FIELD(Device, compute_units, INTEGER), .fallback = UNKNOWN},
    {FIELD(Device, clock_mhz, INTEGER), .fallback = UNKNOWN},
    {FIELD(Device, memory_bytes, INTEGER), .fallback = UNKNOWN},
    {},
};
const Schema device_schema = {sizeof(Device), device_fields, NULL};

static const Field host_fields[] = {
    {FIELD(Host, system, TEXT)},   {FIELD(Host, arch, TEXT)}, {FIELD(Host, cpu, TEXT)},
    {FIELD(Host, cores, INTEGER)}, {FIELD(Host, id, TEXT)},   {},
};
static const Schema host_schema = {sizeof(Host), host_fields, NULL};

static const Field probe_info_fields[] = {
    {FIELD(ProbeInfo, name, TEXT), .required = true},
    {FIELD(ProbeInfo, file, TEXT), .required = true},
    {FIELD(ProbeInfo, hash, TEXT), .required = true},
    {FIELD(ProbeInfo, defines, TEXT)},
    {FIELD(ProbeInfo, about, TEXT)},
    {FIELD(ProbeInfo, advice, TEXT)},
    {FIELD(ProbeInfo, kind, TEXT)},
    {FIELD(ProbeInfo, inputs, TEXT)},
    {FIELD(ProbeInfo, sources, TEXTS)},
    {FIELD(ProbeInfo, launches, INTEGER)},
    {FIELD(ProbeInfo, share, REAL), .fallback = UNKNOWN},
    {FIELD(ProbeInfo, illegal, OPTIONAL_TEXT)},
    {FIELD(ProbeInfo, axis, OPTIONAL_TEXT)},
    {FIELD(ProbeInfo, position, REAL)},
    {FIELD(ProbeInfo, growth, REAL), .fallback = UNKNOWN},
    {},
};
const Schema probe_info_schema = {sizeof(ProbeInfo), probe_info_fields, free_probe_info};

static const Field source_fields[] = {
    {FIELD(Source, file, TEXT), .required = true},
    {FIELD(Source, text, TEXT), .required = true},
    {},
};
const Schema source_schema = {sizeof(Source), source_fields, free_source};

static const Field run_fields[] = {
    {FIELD(Run, id, TEXT), .required = true},
    {FIELD(Run, started, TEXT), .required = true},
    {FIELD(Run, clprobe, TEXT), .required = true},
    {FIELD(Run, complete, FLAG), .required = true},
    {FIELD(Run, gate, ENUM), .names = gate_names},
    {FIELD(Run, order, INTEGER)},
    {FIELD(Run, accepted, INTEGER)},
    {FIELD(Run, scope, TEXT)},
    {FIELD(Run, seed, INTEGER), .required = true},
    {FIELD(Run, device, RECORD), .required = true, .schema = &device_schema},
    {FIELD(Run, host, RECORD), .schema = &host_schema},
    {FIELD(Run, environment, TEXTS)},
    {FIELD(Run, faults, TEXTS), .anonymous = true},
    {FIELD(Run, probes, RECORDS), .required = true, .schema = &probe_info_schema},
    {FIELD(Run, sources, RECORDS), .schema = &source_schema},
    {FIELD(Run, cells, RECORDS), .required = true, .schema = &cell_schema},
    {},
};
const Schema run_schema = {sizeof(Run), run_fields, NULL};
