// Files in a host such as a game engine: no exceptions, no RTTI, and a locale whose decimal point is not a point.
#include <urge/json.hpp>

#include <clocale>
#include <locale>

namespace {

struct Cat {};

void expect(bool holds, const char* what) {
    if (!holds) urge::detail::die(what);
}

} // namespace

int main(int /*count*/, char** arguments) {
    std::locale::global(std::locale{std::locale::classic(), arguments[2], std::locale::numeric});
    expect(std::setlocale(LC_NUMERIC, arguments[2]) != nullptr && *std::localeconv()->decimal_point != '.',
           "the locale is not in force");

    const urge::Graph graph = *urge::load_graph(arguments[1]);
    expect(graph.interval == 0.1 && graph.options[0].weight == 1.5F, "a number was misread");
    expect(*urge::to_json(graph) == *urge::detail::read_file(arguments[1]), "the file was written another way");

    const urge::Vocabulary<Cat> vocabulary;
    for (const char* bad :
         {"", "[1e999", R"({"urge": "1", "options": 0.5})", R"({"urge": 1, "options": [{"name": 1}]})"})
        expect(!urge::parse_brain(bad, vocabulary), "a bad file loaded");
    expect(!*urge::Watcher{"", vocabulary}.poll() && !urge::save_graph("", graph), "a file with no name was used");

    urge::Reasoner reasoner{
        *urge::parse_brain(R"({"urge": 1, "options": [{"name": "nap", "score": 0.5}]})", vocabulary)};
    reasoner.tick(Cat{}, 0);
    expect(reasoner.current() == "nap", "the brain does not run");
}
