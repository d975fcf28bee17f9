#include "format/figure.h"

#include <math.h>

Figure figure(const char *format, ...)
{
    Figure made;
    va_list arguments;
    va_start(arguments, format);
    g_vsnprintf(made.text, sizeof made.text, format, arguments);
    va_end(arguments);
    return made;
}

Figure ratio_text(double ratio)
{
    if (ratio < 0.1)
        return figure("%.2gx", ratio);
    return figure("%.*fx", ratio >= 9.95 ? 0 : ratio >= 1.5 ? 1 : 2, ratio);
}

Figure interval_text(Interval ratio)
{
    const int decimals = ratio.middle >= 100 ? 0 : ratio.middle >= 10 ? 1 : 2;
    return figure("%.*fx (%.*f-%.*f)", decimals, ratio.middle, decimals, ratio.low, decimals,
                  ratio.high);
}

const char *const time_units[] = {"ns", "us", "ms", "s"};

size_t time_unit_for(double nanoseconds)
{
    size_t unit = 0;
    for (; nanoseconds >= 999.5 && unit + 1 < G_N_ELEMENTS(time_units); unit++)
        nanoseconds /= 1000;
    return unit;
}

Figure number_text(double value)
{
    return !isfinite(value) ? (Figure){""} : figure(value >= 99.5 ? "%.0f" : "%.3g", value);
}

Figure amount_text(double value, const char *unit)
{
    return isfinite(value) ? figure("%s %s", number_text(value).text, unit) : (Figure){""};
}

Figure time_text(double nanoseconds)
{
    const size_t unit = time_unit_for(nanoseconds);
    return amount_text(nanoseconds / pow(1000, (double)unit), time_units[unit]);
}
