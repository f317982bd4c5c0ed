#pragma once

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <stdexcept>
#include <string>

namespace support {

[[nodiscard]] inline std::string content_of(const std::filesystem::path& path) {
    std::ostringstream text;
    text << std::ifstream{path, std::ios::binary}.rdbuf();
    return text.str();
}

/// A new, empty folder that is removed with all that it holds.
class Scratch {
public:
    Scratch() {
        if (mkdtemp(folder_.data()) == nullptr) throw std::runtime_error{"cannot make " + folder_};
    }
    Scratch(const Scratch&) = delete;
    Scratch& operator=(const Scratch&) = delete;
    ~Scratch() { std::filesystem::remove_all(folder_); }

    [[nodiscard]] std::string path(const std::string& name) const { return folder_ + '/' + name; }

    /// Returns the file's path.
    std::string write(const std::string& name, std::string_view content) const {
        std::ofstream{path(name), std::ios::binary} << content;
        return path(name);
    }

private:
    std::string folder_ = (std::filesystem::temp_directory_path() / "urge-XXXXXX").string();
};

} // namespace support
