#include "support/support.hpp"

#include "sample.hpp"
#include "support/scratch.hpp"

namespace watcher_test {

namespace fs = std::filesystem;

struct Cat {};

std::string brain(const std::string& nap, const std::string& play) {
    return R"({"urge": 1, "interval": 0, "options": [{"name": "nap", "cooldown": 5, "score": )" + nap +
           R"(}, {"name": "play", "score": )" + play + "}]}";
}

TEST_CASE("agents keep their state through edits, and through a broken file") {
    const support::Scratch scratch;
    const std::string path = scratch.write("cat.json", brain("0.9", "0.5"));
    urge::Watcher watcher{path, urge::Vocabulary<Cat>{}};
    Cat cat;
    support::EventLog log;
    urge::Reasoner reasoner{**watcher.poll()};
    reasoner.observe(&log);
    const auto frame = [&] {
        if (const auto loaded = watcher.poll(); loaded && *loaded) {
            log.add("reloaded");
            reasoner.set_brain(cat, **loaded);
        } else if (loaded) {
            log.add(loaded->error().problems()[0].message);
        }
        reasoner.tick(cat, 1);
        return log.take();
    };
    CHECK(frame() == "+nap");

    scratch.write("cat.json", brain("0.8", "0.5"));
    CHECK(frame() == "reloaded");
    scratch.write("cat.json", brain("0.1", "0.5").substr(0, 39));
    CHECK(frame() == "it ends too soon, inside a list; expected a value");
    CHECK(frame() == "");
    fs::remove(path);
    CHECK(frame() == "cannot read this file: No such file or directory");
    CHECK(frame() == "");
    CHECK(reasoner.current() == "nap");

    scratch.write("cat.json", brain("0.1", "0.5"));
    CHECK(frame() == "reloaded -nap(replaced) +play");
    scratch.write("cat.json", brain("0.9", "0.5"));
    CHECK(frame() == "reloaded"); // The cooldown of the nap outlives the edit.
    reasoner.tick(cat, 4);
    CHECK(log.take() == "-play(replaced) +nap");
}

TEST_CASE("an edit that keeps a file's size and time is seen, and a mere touch is not") {
    const support::Scratch scratch;
    const std::string path = scratch.write("cat.json", brain("1", "2"));
    const auto time = fs::last_write_time(path) + std::chrono::hours{1};
    fs::last_write_time(path, time);
    urge::Watcher watcher{path, urge::Vocabulary<Cat>{}};
    CHECK(watcher.poll());
    scratch.write("cat.json", brain("2", "1"));
    fs::last_write_time(path, time);
    CHECK(watcher.poll());

    fs::last_write_time(path, time - std::chrono::hours{2});
    CHECK_FALSE(watcher.poll());
    CHECK(support::allocations_in([&] { static_cast<void>(watcher.poll()); }) == 0);
    scratch.write("cat.json", brain("3", "1"));
    fs::last_write_time(path, time - std::chrono::hours{3}); // As when version control brings back an old copy.
    CHECK(watcher.poll());
}

} // namespace watcher_test
