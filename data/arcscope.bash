# shellcheck shell=bash
# Bash completion for arcscope. Commands and options come from its --help, and anything else is a file name.

_arcscope_choices() {
    local program=$1 word=$2 option=$3 command=()
    local commands
    commands=$("$program" --help | sed -n 's/^ *arcscope \([a-z][a-z]*\) .*/\1/p')
    grep -qxF -- "${COMP_WORDS[1]}" <<<"$commands" && command=("${COMP_WORDS[1]}")
    case $option in
    --view) echo before after diff side-by-side source source-and-graph diff-lines ;;
    --theme) echo light dark projector contrast contrast-dark ;;
    --hide) echo title legend rationale plot top-down bottom-up ;;
    --width) echo 3.33in 7in 84mm 178mm ;;
    --passes) echo objc-arc objc-arc-contract objc-arc-expand none ;;
    --llvm) echo {14..22} ;;
    --clang) compgen -c clang ;;
    --opt) compgen -c opt ;;
    --prepare) echo clang-O2 ;;
    --assume) echo readonly: imprecise: precise: drop: ;;
    *)
        if [[ $word == -* ]]; then
            "$program" "${command[@]}" --help | grep -oE -- '--[a-z][a-z-]*' | sort -u
        elif ((COMP_CWORD == 1)); then
            echo "$commands"
        fi
        ;;
    esac
}

_arcscope() {
    local program=$1 word=${2#=} option=$3
    # Bash takes the = of --view=diff for a word.
    [[ $option != = ]] || option=${COMP_WORDS[COMP_CWORD - 2]}
    mapfile -t COMPREPLY < <(compgen -W "$(_arcscope_choices "$program" "$word" "$option")" -- "$word")
    if ((COMP_CWORD == 1 && ${#COMPREPLY[@]} > 0)); then
        mapfile -t -O "${#COMPREPLY[@]}" COMPREPLY < <(compgen -f -- "$word")
    fi
    if [[ $option == --assume ]]; then
        compopt -o nospace
    fi
}

complete -o default -o filenames -F _arcscope arcscope
