/* What one launch of one variant left in its buffers and images, and how that compares. */
#pragma once

#include "launch/compare.h"
#include "measure/binding.h"

/* One trial can leave a value where it was by chance. */
static constexpr int MOVEMENT_TRIALS = 16;

typedef struct {
    Binding *binding; /* borrowed */
    guint variant;
    size_t trips;
    /* For each argument that owns memory; they are one block where the launch changed nothing. */
    Block **before, **after;
    Block **movement; /* see Allowance; NULL until snapshot_add_movement() */
    guint trials;
    double unmoved_input;
    Block **gathered; /* see Allowance; NULL until snapshot_note_gathered() */
} Snapshot;

/* Launches the variant on fresh inputs. A write past a buffer's end is ERROR_MISMATCH. */
Snapshot *snapshot_take(Binding *binding, guint variant, size_t trips, GError **error);
void snapshot_free(Snapshot *snapshot);

/* A buffer's, a sub-buffer's or an image's values after the launch, and before it. Any other
 * argument's have no block. */
Values snapshot_values(const Snapshot *snapshot, guint position);
Values snapshot_values_before(const Snapshot *snapshot, guint position);

/* Launches once more with each real input moved by a few roundings, and notes how far each real
 * output moves. */
bool snapshot_add_movement(Snapshot *snapshot, GError **error);

/* Compares it with `others`, which has an entry for each argument; those without a block are passed
 * over. Movement is measured where it could excuse a difference. *found is of the first buffer that
 * differs, with a count of 0 if none does. It fails only when a
 * launch does. */
bool snapshot_compare(Snapshot *snapshot, const Values *others, Allowance allowance,
                      Difference *found, GError **error);

/* Notes in `next` how far each value of two snapshots at one trip fewer differs. */
void snapshot_note_gathered(Snapshot *next, const Snapshot *one, const Snapshot *other);

/* The same as snapshot_compare(), against another snapshot. */
bool snapshots_compare(Snapshot *snapshot, const Snapshot *other, Allowance allowance,
                       Difference *found, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Snapshot, snapshot_free)
