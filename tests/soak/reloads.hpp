#pragma once

#include "support/scratch.hpp"
#include "words.hpp"

#include <urge/json.hpp>

namespace soak {

/// A brain file that a designer keeps saving, and the Watcher that follows it.
class BrainFile {
public:
    explicit BrainFile(const std::string& name)
        : original_(support::content_of(URGE_SOURCE_DIR "/tests/soak/" + name)),
          watcher_(folder_.path("brain.json"), words()) {}

    /// Edition 0 is the original. Bits 0 to 2 change the interval, an action's settings, and an option's path.
    [[nodiscard]] std::optional<Brain> publish(unsigned edition) {
        std::string text = original_;
        if ((edition & 1U) != 0) replace(text, R"("interval": 20)", R"("interval": 25)");
        if ((edition & 2U) != 0) replace(text, R"("seconds": 60)", R"("seconds": 45)");
        if ((edition & 4U) != 0 && text.find("file") != std::string::npos) replace(text, R"("file")", R"("sort")");
        if ((edition & 4U) != 0 && text.find("gaze") != std::string::npos) replace(text, R"("gaze")", R"("muse")");
        folder_.write("brain.json", text);
        const auto loaded = watcher_.poll();
        require(loaded.has_value() == (text != std::exchange(last_, text)),
                "the watcher mistook whether a file changed");
        if (!loaded) return std::nullopt;
        if (!*loaded) require(false, loaded->error().message().c_str());
        return **loaded;
    }

    /// Leaves the file cut short, misspelt or missing. That must be reported, once.
    void spoil(support::Dice& dice) {
        if (last_.empty()) return;
        std::string text = original_;
        const unsigned how = dice.below(3);
        if (how == 0) text.resize(dice.below(text.size() - 2));
        if (how == 1) replace(text, R"("column")", R"("colum")");
        folder_.write("brain.json", text);
        if (how == 2) std::filesystem::remove(folder_.path("brain.json"));
        const auto loaded = watcher_.poll();
        require(loaded && !*loaded && !watcher_.poll(), "a broken file was not reported exactly once");
        last_.clear();
    }

private:
    static void replace(std::string& text, std::string_view old, std::string_view with) {
        text.replace(text.find(old), old.size(), with);
    }

    support::Scratch folder_;
    std::string original_;
    std::string last_; ///< Empty while it is broken.
    urge::Watcher<Id, Town> watcher_;
};

/// A crowd is given the brain at once, or by its next callback. After a throw, it takes the change up again itself.
inline void hand_over(Town& town, std::size_t group, const Brain& brain) {
    std::vector<Id>& ids = town.ledger.groups[group];
    if (group == loners) {
        for (std::size_t row = 0; row < ids.size(); ++row)
            while (!Town::attempt([&] { town.reasoners[row].set_brain(ids[row], town, brain); })) {
            }
    } else if (town.dice.chance(0.5F)) {
        town.next_brains[group] = brain;
    } else {
        town.next_brains[group].reset();
        Town::attempt([&] { town.crowds[group].set_brain(ids, town, brain); });
    }
}

} // namespace soak
