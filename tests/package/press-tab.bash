# Usage: bash press-tab.bash FOLDER LINE
# Asks FOLDER's completion about LINE as bash would, and prints the line that a sole answer makes.
# shellcheck source=tools/packaging/clprobe.bash
source "$1/clprobe.bash"
spaced=${2//=/ = }
read -ra COMP_WORDS <<<"$spaced"
[[ $2 != *' ' ]] || COMP_WORDS+=('')
COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
_clprobe clprobe
if ((${#COMPREPLY[@]} == 1)); then
    printf %s "${2%"${2##*[ =]}"}${COMPREPLY[0]}"
else
    printf %s "$2"
fi
