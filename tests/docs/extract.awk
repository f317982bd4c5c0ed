# Writes the ```cpp blocks of some Markdown pages to the file `joined`. A page's main() is run as a test.
function close_page() {
    if (has_main) body = body "TEST_CASE(\"" page "\") { page_main(); }\n"
    if (page != "") body = body "}\n"
}
FNR == 1 {
    close_page()
    page = FILENAME
    has_main = 0
    body = body "namespace page" ++pages " {\n"
}
/^```/ {
    inside = $0 == "```cpp"
    if (inside) body = body "#line " FNR + 1 " \"" FILENAME "\"\n"
    next
}
!inside { next }
/^#include/ {
    if (!seen[$0]++) includes = includes $0 "\n"
    $0 = ""
}
sub(/^int main\(\)/, "void page_main()") { has_main = 1 }
{ body = body $0 "\n" }
END {
    close_page()
    printf "#include \"support/support.hpp\"\n%s%s", includes, body > joined
}
