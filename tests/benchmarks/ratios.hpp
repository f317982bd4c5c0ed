#pragma once

#include <benchmark/benchmark.h>

#include <cstdio>
#include <map>
#include <string>
#include <vector>

namespace bench {

/// Runs the registered benchmarks many times in a shuffled order, and keeps the best CPU time per item of each.
/// Ratios of these hold up on a busy machine.
class Ratios : public benchmark::BenchmarkReporter {
public:
    Ratios(int argc, char** argv) {
        std::string defaults[] = {"--benchmark_repetitions=9", "--benchmark_min_time=0.1",
                                  "--benchmark_enable_random_interleaving=true"};
        std::vector<char*> arguments{argv[0], defaults[0].data(), defaults[1].data(), defaults[2].data()};
        arguments.insert(arguments.end(), argv + 1, argv + argc);
        int count = static_cast<int>(arguments.size());
        benchmark::Initialize(&count, arguments.data());
        benchmark::RunSpecifiedBenchmarks(this);
        for (const auto& [name, time] : best_) std::printf("%-40s %10.2f ns per item\n", name.c_str(), time);
    }

    /// Prints `a` / `b`, if both ran.
    void show(const char* label, const std::string& a, const std::string& b) const {
        if (best_.contains(a) && best_.contains(b)) std::printf("%-60s %6.2f\n", label, best_.at(a) / best_.at(b));
    }

    bool ReportContext(const Context& /*context*/) override { return true; }

    void ReportRuns(const std::vector<Run>& runs) override {
        for (const Run& run : runs) {
            if (run.run_type != Run::RT_Iteration) continue;
            const double time = 1e9 / run.counters.at("items_per_second").value;
            double& best = best_.try_emplace(run.benchmark_name(), time).first->second;
            best = std::min(best, time);
        }
    }

private:
    std::map<std::string, double> best_;
};

/// Registers `work`, which handles `items` items per call.
template <class Work>
void measure(const std::string& name, std::size_t items, const Work& work) {
    benchmark::RegisterBenchmark(name.c_str(), [=](benchmark::State& state) {
        for ([[maybe_unused]] auto iteration : state) work();
        state.SetItemsProcessed(state.iterations() * static_cast<std::int64_t>(items));
    });
}

} // namespace bench
