# Checks that each case of misuse.txt is refused with its own words, in one error. Arguments: the g++ command.
set -euo pipefail
cases=$(dirname "$0")/misuse.txt

# Each case becomes a function on its own line. g++ names that line before or with each error that it causes.
awk '{ print case_next ? "void misuse" NR "() { " $0 " }" : $0; case_next = /^\/\/!/ }' "$cases" |
    { "$@" -Werror=unused-result -Werror=unused-value -fsyntax-only -x c++ - 2>&1 || true; } |
    awk 'NR == FNR { if (sub(/^\/\/! /, "")) words[FNR + 1] = $0; next }
         /^<stdin>:[0-9]+:/ && !/ note: / { split($0, place, ":"); line = place[2] }
         / error: / { count[line]++; errors[line] = errors[line] $0 "\n" }
         END {
             for (line in errors) if (!(line in words)) words[line] = "no error at all"
             for (line in words) {
                 if (count[line] == 1 && index(errors[line], words[line])) { passed++; continue }
                 failed++
                 printf "misuse.txt:%d should give one error, with \"%s\", but gave:\n%s\n", line, words[line], errors[line]
             }
             printf "%d cases are refused as they should be, and %d are not\n", passed, failed
             exit !passed || failed
         }' "$cases" -
