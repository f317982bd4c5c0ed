#pragma once

#include <iosfwd>
#include <string>
#include <vector>

namespace cli {

struct Console {
    std::istream& in;
    std::ostream& out;
    std::ostream& err;
    bool watched = false; ///< `err` is a terminal, so it can show progress.
};

enum Exit : unsigned char { all_well = 0, finding = 1, bad_input = 2 };

/// Runs the `urge` program. `arguments` leaves out the program's name.
[[nodiscard]] Exit run(std::vector<std::string> arguments, const Console& console);

} // namespace cli
