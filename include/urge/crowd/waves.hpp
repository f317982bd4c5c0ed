#pragma once

#include "actor.hpp"
#include "job.hpp"

namespace urge::detail {

/// Runs a planned tick, a wave at a time: first all its decisions, then all its turns. Threads share out whole
/// blocks, and nothing that a row sees depends on how.
class Waves {
public:
    static constexpr std::size_t most_jobs = 64;

    /// How many jobs a wave is cut into at most, where each that runs needs a block of the brain's.
    [[nodiscard]] static std::size_t most_pooled_jobs(const BlockPool& pool) {
        return pool.block_size() <= std::size_t{128} * 1024 ? 16 : 8;
    }

    /// `scratch` is the game's, or empty. `turns` is where callbacks on the calling thread find the Turns that run
    /// them.
    Waves(const Tick& tick, const Workers& workers, std::span<std::byte> scratch, Turns*& turns)
        : tick_(tick), store_(tick.store), pool_(tick.plan.brain->crowd_scratch), workers_(workers), scratch_(scratch),
          turns_(turns) {}

    FirstException thrown;

    /// `spare` is how many rows may decide that were not planned to.
    void run(std::size_t spare) {
        const std::size_t blocks = store_.blocks_in_use();
        for (std::size_t first = 0, end = 0; first < blocks; first = end) {
            Index count = 0;
            for (; end < blocks && count + block_rows <= tick_.decisions.wave(); ++end) {
                RowBlock& block = store_.block(end);
                block.deciding &= ~block.leaving; // An earlier wave removed them, and their agents may be gone.
                if (block.deciding != 0) block.first = std::exchange(count, count + count_rows(block.deciding));
            }
            if (count != 0) score(first, end);
            if (tick_.independent && workers_.run != nullptr) {
                act_on_workers(first, end, spare != 0);
            } else {
                with_scratch(0, [&](void* scratch) { spare = act(first, end, spare, scratch); });
            }
        }
    }

private:
    template <class Work>
    void with_scratch(std::size_t job, const Work& work) const {
        BorrowedBlock borrowed;
        work(scratch_.empty() ? borrowed.take(pool_) : scratch_.data() + job * pool_.block_size());
    }

    [[nodiscard]] std::size_t job_limit() const {
        return scratch_.empty() ? most_pooled_jobs(pool_) : (std::min)(scratch_.size() / pool_.block_size(), most_jobs);
    }

    /// Cuts blocks into jobs of about equal weight, and runs `work(first, end, scratch, FirstException&)` for each.
    template <class Weight, class Work>
    void share_out(std::size_t first, std::size_t end, const Weight& weight, const Work& work) {
        std::uint64_t total = 0;
        for (std::size_t index = first; index < end; ++index) total += weight(store_.block(index));
        const auto jobs = static_cast<std::size_t>((std::min<std::uint64_t>)(total / block_rows, job_limit()));
        if (jobs < 2) return with_scratch(0, [&](void* scratch) { work(first, end, scratch, thrown); });
        std::size_t cuts[most_jobs + 1]{first};
        std::uint64_t sum = 0;
        for (std::size_t job = 1, index = first; job <= jobs; cuts[job++] = index)
            while (index < end && (job == jobs || sum * jobs < total * job)) sum += weight(store_.block(index++));
        FirstException by_job[most_jobs];
        const auto run_job = [&](std::size_t job) {
            with_scratch(job, [&](void* scratch) { work(cuts[job], cuts[job + 1], scratch, by_job[job]); });
        };
        workers_.run(workers_.parallel_for, jobs, Access::make<Job>(run_job));
        for (std::size_t job = 0; job < jobs; ++job) thrown.add(by_job[job]);
    }

    /// An observer is only ever called on the thread that ticks.
    void score(std::size_t first, std::size_t end) {
        const auto score_blocks = [&](std::size_t from, std::size_t to, void* scratch, FirstException& own) {
            Scorer scorer{tick_, tick_.tick_context.observer, scratch, own};
            for (std::size_t index = from; index < to; ++index)
                if (const RowBlock& block = store_.block(index); block.deciding != 0)
                    scorer.add(index, block.deciding & ~block.watched);
            scorer.finish();
        };
        if (workers_.run != nullptr && tick_.tick_context.observer == nullptr) {
            share_out(first, end, [](const RowBlock& block) { return count_rows(block.deciding); }, score_blocks);
        } else {
            with_scratch(0, [&](void* scratch) { score_blocks(first, end, scratch, thrown); });
        }
        for (std::size_t index = first; index < end && !store_.observers().empty(); ++index)
            for (Rows left = store_.block(index).deciding & store_.block(index).watched; left != 0; left &= left - 1)
                with_scratch(0, [&](void* scratch) {
                    Scorer scorer{tick_, store_.observer_of(index * block_rows + lowest_row(left), nullptr), scratch,
                                  thrown};
                    scorer.add(index, only_row(lowest_row(left)));
                    scorer.finish();
                });
    }

    [[nodiscard]] std::size_t act(std::size_t first, std::size_t end, std::size_t spare, void* scratch) {
        Actor actor{tick_, spare, scratch};
        turns_ = &actor.turns();
        const Finally done{[this] { turns_ = nullptr; }};
        actor.act(first, end, thrown);
        return actor.turns().spare();
    }

    void act_on_workers(std::size_t first, std::size_t end, bool unlimited) {
        share_out(
            first, end, [](const RowBlock& block) { return count_rows(block.deciding | block.busy); },
            [&](std::size_t from, std::size_t to, void* scratch, FirstException& own) {
                Actor{tick_, unlimited ? tick_.rows : 0, scratch}.act(from, to, own);
            });
    }

    const Tick& tick_;
    const RowStore& store_;
    const BlockPool& pool_;
    Workers workers_;
    std::span<std::byte> scratch_;
    Turns*& turns_;
};

} // namespace urge::detail
