#pragma once

#include "support/scratch.hpp"
#include "support/support.hpp"

#include <iostream>

// Holds what the pages show to what the library gives. extract.awk writes the calls.
namespace docs {

inline std::string printed_by(void (*program)()) {
    std::ostringstream printed;
    std::streambuf* const console = std::cout.rdbuf(printed.rdbuf());
    const urge::detail::Finally restore{[console] { std::cout.rdbuf(console); }};
    program();
    return printed.str();
}

inline void check_text(const std::string& shown, const std::string& made) { CHECK(shown == made); }

inline void check_plot(const std::string& name, const std::string& made) {
    const std::string path = URGE_SOURCE_DIR "/docs/" + name;
    if (std::getenv("URGE_REDRAW") != nullptr) std::ofstream{path, std::ios::binary} << made;
    const bool current = support::content_of(path) == made;
    CHECK_MESSAGE(current, path, " is out of date; run `URGE_REDRAW=1 tests/run -R docs`, and look at it");
}

} // namespace docs
