#include "arguments.hpp"
#include "drawing.hpp"
#include "terminal.hpp"

namespace {

using namespace colony;

constexpr const char* usage = R"(Usage: colony [--seed N] [--agents N] [--seconds N] [--threads N]
  --seed N     which colony (default 1)
  --agents N   how many workers, from 1 to 1000000 (default 100000)
  --seconds N  game time to play; a life is 120 (default 60)
  --threads N  how many to think on, from 1 to 256 (default and most: one for each core)
A terminal shows it live. Elsewhere it only prints the summary.
)";

void print_summary(const Colony& colony, const Figures& figures, int threads) {
    std::printf("After %.0f seconds: %zu workers, %zu meals in the larder, %zu loads of ore.\n%s.\n\n",
                colony.crowd.time(), colony.workers.size(), colony.meals, colony.ore,
                comings_and_goings(colony.tally).c_str());
    std::printf("Share of the time\n");
    const auto brain = colony.crowd.brain();
    for (const auto& option : brain.graph().options)
        std::printf("  %-12s %5.1f%%\n", option.name.c_str(), figures.share(option.name));
    std::printf("  %-12s %5.1f%%\n", "(nothing)", figures.share(""));
    std::printf("\nAI cost per frame, on %d thread%s with %u SIMD lanes\n", threads, threads == 1 ? "" : "s",
                colony.crowd.lanes());
    std::printf("  median %.3f ms, 99th percentile %.3f ms, worst %.3f ms\n", figures.cost(50), figures.cost(99),
                figures.cost(100));
}

} // namespace

int main(int argc, char** argv) {
    std::uint64_t seed = 1;
    std::uint64_t agents = 100'000;
    std::uint64_t seconds = 60;
    std::uint64_t most_threads = 256;
    const std::vector<std::string_view> words(argv + 1, argv + argc);
    if (std::any_of(words.begin(), words.end(), [](auto word) { return word == "--help" || word == "-h"; })) {
        std::fputs(usage, stdout);
        return 0;
    }
    const std::string problem = read_arguments(words, {{"--seed", &seed, 0, UINT64_MAX},
                                                       {"--agents", &agents, 1, 1'000'000},
                                                       {"--seconds", &seconds, 1, 86'400},
                                                       {"--threads", &most_threads, 1, 256}});
    if (!problem.empty()) {
        std::fprintf(stderr, "colony: %s\n%s", problem.c_str(), usage);
        return 2;
    }

    const int threads = std::min(static_cast<int>(most_threads), tbb::this_task_arena::max_concurrency());
    Simulation simulation{seed, static_cast<std::size_t>(agents), threads};
    Figures figures;

    constexpr unsigned frames_per_picture = 6;
    std::optional<Screen> screen;
    if (output_is_terminal()) screen.emplace();
    for (std::uint64_t frame = 1; frame <= seconds * frames_per_second && !Screen::interrupted(); ++frame) {
        figures.play(simulation);
        if (screen && frame % frames_per_picture == 0)
            screen->show(draw(simulation.colony, figures),
                         std::chrono::milliseconds{1000 * frames_per_picture / frames_per_second});
    }

    if (screen) std::printf("\n");
    print_summary(simulation.colony, figures, threads);
}
