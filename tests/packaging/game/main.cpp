#include <urge/urge.hpp>

#include <cstdio>

struct Miner {
    int ore = 0;
    int sold = 0;
};

int main() {
    const auto ore = urge::input("ore", &Miner::ore, {0, 10});
    urge::Reasoner mind{
        urge::brain(urge::option("dig", 0.5F, [](Miner& self) { ++self.ore; }),
                    urge::option("sell", ore >= 3, [](Miner& self) { self = {0, self.sold + self.ore}; }))};
    Miner miner;
    for (int turn = 0; turn < 8; ++turn) mind.tick(miner, 1);
    std::printf("sold %d\n", miner.sold);
}
