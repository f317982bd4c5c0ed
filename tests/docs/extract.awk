# Turns some Markdown pages into the C++ file `joined`, with a namespace for each page.
# - The ```cpp blocks are copied in order. A page's main() is run as a test.
# - A block that defines one of urge's macros is a program of its own, and goes to the file `alone`.
# - A comment <!-- EXPRESSION --> before any other block, or before a plot, becomes a test that the expression gives it.
function place(line) { return "#line " line " \"" FILENAME "\"\n" }

function add_test(statement) {
    body = body place(comment_line) "TEST_CASE(\"" page ":" comment_line "\") { " statement "; }\n"
}

function add_code(    count, lines, i, line) {
    body = body place(block_line)
    count = split(block, lines, "\n")
    for (i = 1; i < count; ++i) {
        line = lines[i]
        if (line ~ /^#include </ && !seen[line]++) includes = includes line "\n"
        if (line ~ /^#(include|pragma once)/) line = ""
        if (sub(/^int main\(\)/, "void page_main()", line)) has_main = 1
        body = body line "\n"
    }
}

function close_block() {
    if (language == "cpp" && block ~ /\n#define URGE_/) {
        printf "%s%s", place(block_line), block > alone
    } else if (language == "cpp") {
        add_code()
    } else if (expression != "") {
        add_test("docs::check_text(R\"page(" block ")page\", " expression ")")
    }
    expression = ""
}

function close_page() {
    if (has_main) body = body "TEST_CASE(\"" page "\") { CHECK_NOTHROW(docs::printed_by(page_main)); }\n"
    if (page != "") body = body "}\n"
}

FNR == 1 {
    close_page()
    page = FILENAME
    sub(/.*\//, "", page)
    has_main = 0
    body = body "namespace page" ++pages " {\n"
}
/^```/ {
    if (in_block) close_block()
    in_block = !in_block
    language = substr($0, 4)
    block = ""
    block_line = FNR + 1
    next
}
in_block {
    block = block $0 "\n"
    next
}
sub(/^<!--/, "") {
    in_comment = 1
    comment_line = FNR
}
in_comment {
    in_comment = !sub(/-->$/, "")
    expression = expression $0
    next
}
match($0, /plots\/[a-z_]+\.svg/) { add_test("docs::check_plot(\"" substr($0, RSTART, RLENGTH) "\", " expression ")") }
{ expression = "" }
END {
    close_page()
    printf "#include \"docs/shown.hpp\"\n%s%s", includes, body > joined
}
