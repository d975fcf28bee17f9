# Usage: zsh press-tab.zsh FOLDER LINE
# Types LINE and a tab into a real zsh that has FOLDER's completions, and prints the line it makes.
zmodload zsh/zpty
export FOLDER=$1 TERM=dumb
zpty shell zsh -f -i
zpty -w shell 'fpath=($FOLDER $fpath); autoload compinit; compinit -u -D; unsetopt auto_list;' \
  'finish() { print -rn -- "$BUFFER" >line; print "FINI""SHED" }; zle -N finish;' \
  'bindkey -e; bindkey "^G" finish; PS1="REA""DY"'
zpty -r shell seen '*READY*'
zpty -w -n shell "$2"$'\t\C-g'
zpty -r shell seen '*FINISHED*'
zpty -d shell
cat line
