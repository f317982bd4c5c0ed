#include "arguments.hpp"
#include "drawing.hpp"
#include "terminal.hpp"

#include <map>

namespace {

constexpr const char* usage = R"(Usage: village [--seed N] [--agents N] [--seconds N]
  --seed N     which village (default 1)
  --agents N   how many villagers, from 1 to 500 (default 12)
  --seconds N  game time to play; a day is 100 (default 200)
A terminal shows it live, at double speed. Elsewhere it only prints the summary.
)";

/// Counts the ticks spent in each option.
class Shares {
public:
    void add(std::string_view option) {
        if (option.empty()) return;
        ++ticks_[option];
        ++total_;
    }

    void print(const char* title) const {
        std::printf("\n%s\n", title);
        for (const auto& [option, ticks] : ticks_)
            std::printf("  %-18s %5.1f%%\n", std::string{option}.c_str(), 100 * ticks / total_);
    }

private:
    std::map<std::string_view, double> ticks_;
    double total_ = 0;
};

} // namespace

int main(int argc, char** argv) {
    using namespace village;

    std::uint64_t seed = 1;
    std::uint64_t agents = 12;
    std::uint64_t seconds = 200;
    const std::vector<std::string_view> words(argv + 1, argv + argc);
    if (std::any_of(words.begin(), words.end(), [](auto word) { return word == "--help" || word == "-h"; })) {
        std::fputs(usage, stdout);
        return 0;
    }
    const std::string problem = read_arguments(
        words,
        {{"--seed", &seed, 0, UINT64_MAX}, {"--agents", &agents, 1, 500}, {"--seconds", &seconds, 1, 1'000'000}});
    if (!problem.empty()) {
        std::fprintf(stderr, "village: %s\n%s", problem.c_str(), usage);
        return 2;
    }

    Shares villagers;
    Shares watchman;
    Shares zombies;
    Simulation simulation{World{seed, static_cast<std::size_t>(agents)}, Brains{}};

    std::optional<Screen> screen;
    if (output_is_terminal()) screen.emplace();
    for (std::uint64_t tick = 0; tick < seconds * ticks_per_second && !Screen::interrupted(); ++tick) {
        simulation.tick();
        for (std::size_t i = 0; i <= agents; ++i)
            (i < agents ? villagers : watchman).add(simulation.villager_minds[i].current());
        for (const auto& mind : simulation.zombie_minds) zombies.add(mind.current());
        if (screen) screen->show(draw(simulation), std::chrono::milliseconds{500 / ticks_per_second});
    }

    std::printf("After %.0f seconds: %s.\n", simulation.world.seconds(), tally(simulation.world).c_str());
    villagers.print("Villagers");
    watchman.print("Watchman");
    zombies.print("Zombies");
}
