# zsh type-into.zsh SETUP SHELL...: starts the shell on a terminal and gives it the command SETUP.
# Then types each line of standard input, with Tab for each ⇥, and prints the arguments that
# `referee` would have got, as [one][two].

zmodload zsh/zpty
setup=$1 tab=$'\t'
shift
zpty shell "${(q)@}"

# The quotes keep the echo of what is typed from matching what is waited for.
zpty -w shell "PS1=rea''dy:; referee() { echo; printf %s beg''in:; printf '[%s]' \"\$@\"; echo :e''nd; }; $setup"
zpty -r shell shown '*ready:*'
while IFS= read -r line; do
  zpty -w shell "${line//⇥/$tab}"
  zpty -r shell shown '*:end*ready:*' || exit 1
  print -r -- "${${shown##*begin:}%:end*}"
done
zpty -d shell
