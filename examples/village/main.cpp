#include "arguments.hpp"
#include "drawing.hpp"
#include "terminal.hpp"

#include <urge/testing.hpp>

namespace {

constexpr const char* usage = R"(Usage: village [--seed N] [--agents N] [--seconds N]
  --seed N     which village (default 1)
  --agents N   how many villagers, from 1 to 500 (default 12)
  --seconds N  game time to play; a day is 100 (default 200)
A terminal shows it live, at double speed. Elsewhere it only prints the summary.
)";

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

    const Brains brains;
    urge::Health villagers{brains.villager};
    urge::Health watchman{brains.watchman};
    urge::Health zombies{brains.zombie};
    Simulation simulation{World{seed, static_cast<std::size_t>(agents)}, brains, {&villagers, &watchman, &zombies}};

    std::optional<Screen> screen;
    if (output_is_terminal()) screen.emplace();
    for (std::uint64_t tick = 0; tick < seconds * ticks_per_second && !Screen::interrupted(); ++tick) {
        simulation.tick();
        if (screen) screen->show(draw(simulation), std::chrono::milliseconds{500 / ticks_per_second});
    }

    std::printf("%sAfter %.0f seconds: %s.\n", screen ? "\n" : "", simulation.world.seconds(),
                tally(simulation.world).c_str());
    std::printf("\nVillagers\n%s", villagers.report().text().c_str());
    std::printf("\nWatchman\n%s", watchman.report().text().c_str());
    std::printf("\nZombies\n%s", zombies.report().text().c_str());
}
