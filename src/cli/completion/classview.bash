# shellcheck shell=bash
# Completion for classview(1). The program supplies its own commands and options.
_classview() {
    local line=${COMP_LINE:0:COMP_POINT} words candidate
    read -ra words <<<"$line"
    [[ $line == *' ' ]] && words+=('')
    COMPREPLY=()
    while IFS=$'\t' read -r candidate _; do
        # Readline starts a new word after an equals sign.
        COMPREPLY+=("${candidate#*=}")
    done < <("${1/#\~\//$HOME/}" --complete "${words[@]:1}" 2>/dev/null)
    # An input may stand in the place of a command, or of a word to explain.
    if ((${#COMPREPLY[@]})) && [[ ($COMP_CWORD == 1 || $3 == explain) && $2 != -* ]]; then
        compopt -o filenames 2>/dev/null
        while IFS= read -r candidate; do COMPREPLY+=("$candidate"); done < <(compgen -f -- "$2")
    fi
}
complete -o default -F _classview classview
