#pragma once

#include "cli.hpp"

#include <urge/json.hpp>
#include <urge/json/script.hpp>

#include <fstream>

namespace cli {

using Brain = urge::Brain<urge::Situation>;
using urge::detail::join;

/// An error in how the program was called.
[[nodiscard]] inline urge::Error usage_error(std::string_view message) { return urge::Error{join("urge: ", message)}; }

/// All of standard input. It stops a little past `most`, which is enough to tell that there is too much.
[[nodiscard]] inline std::string read_input(const Console& console, std::size_t most) {
    std::string bytes;
    for (char chunk[4096]; console.in && bytes.size() <= most;)
        bytes.append(chunk, static_cast<std::size_t>(console.in.read(chunk, sizeof chunk).gcount()));
    return bytes;
}

/// Loads a brain from a file, or from standard input for "-".
inline urge::Result<Brain> load(const std::string& file, const Console& console) {
    std::string text;
    if (file == "-") {
        text = read_input(console, urge::detail::most_file_bytes);
    } else if (const auto content = urge::detail::read_file(file)) {
        text = *content;
    } else {
        return content.error();
    }
    return urge::detail::read_brain_text<Brain>(text, file,
                                                [](urge::Graph graph) { return urge::stand_in(std::move(graph)); });
}

/// Reads up to LF, CR or CRLF without looking ahead, so that a script can wait for the answer to each line.
class LineReader {
public:
    explicit LineReader(std::istream& in) : in_(in) {}

    /// False at the end. A line past the size limit is cut just after it, for the parser to refuse.
    bool read(std::string& line) {
        line.clear();
        for (int c = in_.get(); c != std::istream::traits_type::eof(); c = in_.get()) {
            if (std::exchange(after_return_, c == '\r') && c == '\n') continue;
            if (c == '\r' || c == '\n') return true;
            line += static_cast<char>(c);
            if (line.size() > urge::detail::most_file_bytes) break;
        }
        return !line.empty();
    }

private:
    std::istream& in_;
    bool after_return_ = false;
};

/// Calls `visit(line, number)` for each line that is not blank, until one fails.
template <class Visit>
urge::Result<> for_each_line(const std::string& file, const Console& console, const Visit& visit) {
    std::ifstream opened;
    if (file != "-") opened.open(file, std::ios::binary);
    std::istream& in = file == "-" ? console.in : opened;
    if (!in) return urge::detail::file_error(file, "read", urge::detail::last_error());
    std::ostream* const tied = in.tie(nullptr); // One flush a line is enough.
    const urge::detail::Finally retie{[&] { in.tie(tied); }};
    LineReader reader{in};
    std::string line;
    for (std::size_t number = 1; console.out && reader.read(line); ++number) {
        if (urge::detail::ScriptReader::is_blank(line)) continue;
        if (urge::Result<> done = visit(line, number); !done) return done;
        if (file == "-") console.out.flush();
    }
    if (in.bad()) return urge::detail::file_error(file, "read", urge::detail::last_error());
    return {};
}

/// Whether the path after `--while`, if there is one, names an option.
inline urge::Result<> validate_running(const Brain& brain, const std::optional<std::string>& path) {
    const auto& paths = urge::detail::Access::blueprint(brain)->names.paths;
    if (!path || paths.contains(*path)) return {};
    return usage_error(join("--while: unknown option ", urge::detail::in_quotes(*path), "; expected an option's path",
                            urge::detail::hint_among(*path, paths)));
}

/// Refuses to write over a file that the command reads.
inline urge::Result<> validate_output(const std::string& output, std::initializer_list<std::string> inputs) {
    for (const std::string& input : inputs)
        if (std::error_code absent; std::filesystem::equivalent(output, input, absent))
            return usage_error(join(urge::detail::in_quotes(output), " is an input; expected another file to write"));
    return {};
}

/// `text`, after enough spaces to fill `width`.
[[nodiscard]] inline std::string right_aligned(const std::string& text, std::size_t width) {
    return std::string(width - std::min(width, text.size()), ' ') + text;
}

} // namespace cli
