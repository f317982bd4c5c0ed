// Windows lets no file be renamed over while it is open. This replaces one that a reader holds for a moment.
#include <urge/core/file.hpp>

#include <urge/core/decimal.ipp>
#include <urge/core/result.ipp>
#include <urge/core/text.ipp>

#include <thread>

int main(int /*count*/, char** arguments) {
    using namespace urge::detail;
    const std::filesystem::path path = std::filesystem::path{arguments[0]}.replace_extension("txt");
    std::filesystem::path taken;
    const OpenFile other_writer = create_beside(path, taken);
    if (!replace_file(path, "old") || create_file(path)) die("cannot create a file, or created one twice");
    OpenFile reader = open_file(path, "rb");
    const std::jthread closer{[&] {
        std::this_thread::sleep_for(std::chrono::milliseconds{50});
        reader.reset();
    }};
    if (!replace_file(path, "new") || *read_file(path) != "new") die("cannot replace a file that was being read");
    std::puts("Passed: a file that is being read is replaced");
}
