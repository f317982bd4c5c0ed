// A strict host: its own allocator, its macros, no exceptions, no RTTI and, given one as an argument, its own locale.
#include "heap.hpp"

// These fall to the macros by themselves, so any such game includes them first.
#include <array>
#include <charconv>
#include <clocale>
#include <filesystem>
#include <functional>
#include <locale>
#include <nlohmann/json.hpp>
#include <variant>

#include "macros.hpp"

#include "cats.hpp"

#include <urge/core/file.hpp>
#include <urge/json.hpp>
#include <urge/plot.hpp>
#include <urge/testing.hpp>

namespace {
using namespace hosts;

std::size_t escapes = 0;

void* escape(std::size_t size, std::size_t alignment) {
    ++escapes;
    return std::aligned_alloc(alignment, urge::detail::round_up(size + 1, alignment));
}

/// Runs `work`, which must allocate, give all of it back, and go around the game's heap at most so often.
void expect_on_heap(const char* name, void (*work)(), std::size_t most_escapes = 0) {
    escapes = heap_allocations = 0;
    work();
    std::printf("%s: %zu allocations on the game's heap, %zu elsewhere\n", name, heap_allocations, escapes);
    expect(heap_allocations != 0 && escapes <= most_escapes, "an allocation escaped URGE_ALLOCATOR");
    expect(heap_bytes_in_use == 0, "memory was not given back, or with another size");
}

void think() {
    play(cat_brain());
    expect(urge::input("hunger", &Cat::hunger)(Cat{.hunger = 3}) == 3, "a consideration alone gave another value");
}

void inspect() {
    const auto brain = cat_brain();
    urge::Recorder recorder{brain};
    urge::Health health{brain};
    urge::Observers both{&recorder, &health};
    Cat cat;
    urge::Scenario scenario{brain, cat, {.observer = &both}};
    scenario.each_tick([&](float dt) { cat.hunger += dt; });
    expect(bool{scenario.within(2, urge::began("eat"))}, "the cat never ate");
    expect(!scenario.runs("npa"), "a misspelt option ran");
    expect(health.report().text().find("nap") != urge::String::npos, "the health report lacks an option");

    const urge::Trace trace = *urge::Trace::from_bytes(*recorder.trace().to_bytes());
    expect(bool{urge::diff(brain, trace).unchanged()}, "a replay decided otherwise");
    expect(urge::explain(brain, cat).json().find("distance") != urge::String::npos, "an explanation lacks an input");
    expect(urge::prove(brain).count(urge::Proof::Verdict::proved) == 2, "an option was not proved to win");
    expect(urge::plot(brain, {.axes = {{"hunger"}}, .cells = 4})->find("</svg>") != urge::String::npos, "no plot");
}

void write_json() {
    const auto brain = cat_brain();
    expect(urge::to_json(brain.graph())->find("\"score\": 0.1") != urge::String::npos, "a number was miswritten");
    expect(urge::to_json(brain.vocabulary()).find("bowls") != urge::String::npos, "the vocabulary lacks a set");
}

void read_json() {
    const auto brain = cat_brain();
    play(*urge::parse_brain(*urge::to_json(brain.graph()), brain.vocabulary()));
}

void use_files() {
    const char* path = URGE_SOURCE_DIR "/tests/json/everything.json";
    const urge::Graph graph = *urge::load_graph(path);
    expect(graph.interval == 0.1 && graph.options[0].weight == 1.5F, "a number was misread");
    expect(*urge::to_json(graph) == *urge::detail::read_file(path), "the file was written another way");

    const urge::Vocabulary<Cat> vocabulary;
    for (const char* bad :
         {"", "[1e999", R"({"urge": "1", "options": 0.5})", R"({"urge": 1, "options": [{"name": 1}]})"})
        expect(!urge::parse_brain(bad, vocabulary), "a bad file loaded");
    expect(!*urge::Watcher{"", vocabulary}.poll() && !urge::save_graph("", graph), "a file with no name was used");
    expect(!urge::Trace::load(path), "a brain loaded as a trace");
}

} // namespace

void* operator new(std::size_t size) { return escape(size, alignof(std::max_align_t)); }
void* operator new(std::size_t size, std::align_val_t alignment) {
    return escape(size, static_cast<std::size_t>(alignment));
}
void operator delete(void* bytes) noexcept { std::free(bytes); }
void operator delete(void* bytes, std::size_t /*size*/) noexcept { std::free(bytes); }

int main(int count, char** arguments) {
    if (count > 1) {
        std::locale::global(std::locale{std::locale::classic(), arguments[1], std::locale::numeric});
        expect(std::setlocale(LC_NUMERIC, arguments[1]) != nullptr && *std::localeconv()->decimal_point != '.',
               "the locale is not in force");
    }
    expect_on_heap("thinking", think);
    expect_on_heap("inspecting", inspect);
    expect_on_heap("writing JSON", write_json);
    expect_on_heap("reading JSON", read_json, 16); // nlohmann_json's buffers, which grow with the longest token.
    expect(escapes != 0, "escapes go uncounted");
    use_files();
}
