# Completion for bash. Commands, options and choices come from --help, so they match the binary.

_clprobe_words() {
    mapfile -t -O "${#COMPREPLY[@]}" COMPREPLY < <(compgen -W "$1" -- "$word")
}

_clprobe_files() {
    compopt -o filenames 2>/dev/null
    mapfile -t -O "${#COMPREPLY[@]}" COMPREPLY < <(compgen "$@" -- "$word")
}

_clprobe_probes() {
    _clprobe_words "$("$program" probes 2>/dev/null | cut -d ' ' -f 1)"
}

# Usage: _clprobe_value PLACEHOLDER DESCRIPTION
_clprobe_value() {
    local choices='^([a-z]+(, [a-z]+)*) or ([a-z]+)( \(|;|$)' more="; ([a-z]+) for .*${command:-^}"
    case $1 in
    DIR) _clprobe_files -d ;;
    PATH | FILE) _clprobe_files -f ;;
    GLOB) _clprobe_probes ;;
    *)
        [[ ! $2 =~ $choices ]] || _clprobe_words "${BASH_REMATCH[1]//,/} ${BASH_REMATCH[3]}"
        [[ ! $2 =~ $more ]] || _clprobe_words "${BASH_REMATCH[1]}"
        ;;
    esac
}

_clprobe() {
    local program=${1/#\~\//$HOME/} word=${COMP_WORDS[COMP_CWORD]} before=${COMP_WORDS[COMP_CWORD - 1]}
    local commands command='' help line options=''
    COMPREPLY=()
    # Bash makes three words of --option=value.
    [[ $word != = ]] || word=
    [[ $before != = ]] || before=${COMP_WORDS[COMP_CWORD - 2]}

    commands=$("$program" --help 2>/dev/null | sed -n 's/^  clprobe \([a-z][a-z]*\) .*/\1/p')
    if ((COMP_CWORD > 1)) && grep -qxF -- "${COMP_WORDS[1]}" <<<"$commands"; then
        command=${COMP_WORDS[1]}
    fi
    help=$("$program" ${command:+"$command"} --help 2>/dev/null)

    local option='^  ((-[a-z]), )?(--[a-z-]+)(=([A-Z]+))? +(.*)'
    while IFS= read -r line; do
        [[ $line =~ $option ]] || continue
        options+=" ${BASH_REMATCH[3]}"
        if [[ ${BASH_REMATCH[5]} && $before ]] &&
            [[ $before == "${BASH_REMATCH[2]}" || $before == "${BASH_REMATCH[3]}" ]]; then
            _clprobe_value "${BASH_REMATCH[5]}" "${BASH_REMATCH[6]}"
            return 0
        fi
    done <<<"$help"

    if [[ $word == -* ]]; then
        ((COMP_CWORD > 1)) || options+=" --version"
        _clprobe_words "$options"
        return 0
    fi
    ((COMP_CWORD > 1)) || _clprobe_words "$commands"
    case $(sed -n 2p <<<"$help") in
    *COMMAND*) _clprobe_files -c ;;
    *PROBE*PATH*) if ((COMP_CWORD == 2)); then _clprobe_probes; else _clprobe_files -f; fi ;;
    *PROBE*) _clprobe_probes ;;
    *FILE.cl*)
        _clprobe_files -d
        _clprobe_files -f -X '!*.cl'
        ;;
    *PATH* | *OLD*) _clprobe_files -f ;;
    esac
    return 0
}

complete -F _clprobe clprobe
