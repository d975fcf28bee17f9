/*!
about:  Is a constant followed through a $PATH, so that the work which it switches off vanishes?
advice: Write the value as a literal, or compute it on the host and pass it with -D.
sweep:  PATH struct table loop
!*/
typedef struct {
    float scale, offset;
} Settings;

uint through_struct(float c)
{
    Settings settings = {c, 0.25f};
    const Settings *chosen = &settings;
    settings.offset /= chosen->scale + 1;
    return chosen->scale * chosen->offset;
}

constant uint masks[4] = {7, 3, 0, 1};

uint through_table(float c)
{
    return masks[(int)(c * 4) & 3];
}

uint through_loop(float c)
{
    float power = 100;
    for (int k = 0; k < 12; k++)
        power *= c;
    return power;
}

#define FOLDED JOIN(through_, PATH)
#include "fold.h"
