# Completion for classview(1). The program supplies its own commands and options.
function __classview_complete
    set -l words (commandline -opc)
    set -l current (commandline -ct)
    set -l program $words[1]
    set -e words[1]
    $program --complete $words "$current" 2>/dev/null
end

complete -c classview -a '(__classview_complete)'
