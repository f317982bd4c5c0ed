#include "cli.hpp"

#include <iostream>

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

int main(int count, char** arguments) {
    std::ios::sync_with_stdio(false);
    return cli::run({arguments + 1, arguments + count}, {std::cin, std::cout, std::cerr, isatty(2) != 0});
}
