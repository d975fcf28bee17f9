# Usage: CLPROBE=BINARY awk -v output=FILE -f man.awk clprobe.1.in
# Fills the man page's @NAME@ places from the binary's --help, so that the two cannot disagree.

function roff(text) {
    gsub(/-/, "\\-", text)
    gsub(/'/, "\\(aq", text)
    return text
}

# An option that means something else to another command gets an entry for each meaning.
function add_option(line, command,    form, text) {
    match(line, /--[^ ]+/)
    text = substr(line, RSTART + RLENGTH)
    sub(/^ +/, "", text)
    form = substr(line, 3, RSTART + RLENGTH - 3) SUBSEP text
    if (!(form in about)) {
        about[form] = text
        spelling[form] = substr(form, 1, index(form, SUBSEP) - 1)
        forms[++form_count] = form
    }
    takers[form] = takers[form] (takers[form] ? ", " : "") (command ? command : "clprobe itself")
    taker_count[form]++
}

# Reads one command's help. The overview's rows, each "clprobe USAGE Summary", go to rows[].
function read_help(command,    shell, line, number, operands) {
    shell = "LC_ALL=C \"$CLPROBE\" " command " --help"
    while ((shell | getline line) > 0) {
        if (++number == 2) {
            operands = line
            sub(/^[^]]*\] */, "", operands)
            part["SYNOPSIS"] = part["SYNOPSIS"] ".B clprobe " command "\n[OPTION...] " \
                roff(operands) "\n.br\n"
        } else if (line ~ /^  clprobe .* [A-Z][a-z]/) {
            rows[++row_count] = substr(line, 3)
        } else if (line ~ /^  -/) {
            add_option(line, command)
        }
    }
    if (close(shell) != 0 || !number) {
        print "man.awk: clprobe " command " --help failed" >"/dev/stderr"
        exit 1
    }
}

BEGIN {
    "\"$CLPROBE\" --version" | getline version
    read_help("")
    for (i = 1; i <= row_count; i++) {
        match(rows[i], / +[A-Z][a-z]/)
        part["COMMANDS"] = part["COMMANDS"] ".TP\n.B " roff(substr(rows[i], 1, RSTART - 1)) "\n" \
            roff(substr(rows[i], RSTART + RLENGTH - 2)) ".\n"
        split(rows[i], words, " ")
        if (words[2] ~ /^[a-z]+$/)
            read_help(words[2])
    }
    part["SYNOPSIS"] = part["SYNOPSIS"] ".B clprobe \\-\\-version\n"
    for (i = 1; i <= form_count; i++) {
        form = forms[i]
        part["OPTIONS"] = part["OPTIONS"] ".TP\n.B " roff(spelling[form]) "\n\\&" roff(about[form]) ".\n" \
            (taker_count[form] < row_count ? ".br\nFor " takers[form] ".\n" : "")
    }
}

/^@[A-Z]+@$/ {
    printf "%s", part[substr($0, 2, length($0) - 2)] >output
    next
}

{
    sub(/@VERSION@/, version)
    print >output
}
