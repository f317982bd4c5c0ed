// With GAME_MODULE, a game's code as a shared library. Else the program that loads one copy of it after another, in
// both the ways that docs/hosts.md gives.
#include <urge/urge.hpp>

#include <dlfcn.h>

struct Cat {
    int bites = 0;
    int open = 0; ///< Actions that have begun and not ended.
};

using MakeBrain = void(std::optional<urge::Brain<Cat>>& brain);

#ifdef GAME_MODULE

namespace {
const int bite = 1;
}

extern "C" [[gnu::visibility("default")]] void make_brain(std::optional<urge::Brain<Cat>>& brain) {
    const auto eat = [size = &bite, eaten = 0](Cat& self) mutable { self.bites = eaten += *size; };
    brain = urge::brain(urge::option("eat", 1, eat, urge::on_begin([](Cat& self) { ++self.open; }),
                                     urge::on_end([](Cat& self) { --self.open; })));
}

#else

namespace {

void expect(bool holds, const char* what) {
    if (!holds) urge::detail::die(what);
}

class Module {
public:
    explicit Module(const char* path) : path_(path), handle_(dlopen(path, RTLD_NOW)) {
        expect(handle_ != nullptr, "cannot load the module");
    }

    [[nodiscard]] urge::Brain<Cat> brain() const {
        std::optional<urge::Brain<Cat>> made;
        reinterpret_cast<MakeBrain*>(dlsym(handle_, "make_brain"))(made);
        return made.value();
    }

    void unload() const {
        expect(dlclose(handle_) == 0 && dlopen(path_, RTLD_NOW | RTLD_NOLOAD) == nullptr, "the module stays loaded");
    }

private:
    const char* path_;
    void* handle_;
};

} // namespace

int main(int count, char** paths) {
    expect(count == 4, "expected three copies of the module");
    const Module first{paths[1]};
    const Module second{paths[2]}; // Loaded now, so that it cannot get the first one's addresses.
    Cat cat;
    std::optional<urge::Reasoner<Cat>> mind{first.brain()};
    mind->tick(cat, 1);

    const auto saved = *mind->save();
    mind.reset();
    first.unload();
    expect(bool{mind.emplace(second.brain()).restore(saved)}, "the snapshot did not come back");
    mind->tick(cat, 1);
    expect(cat.bites == 2 && cat.open == 1, "the meal did not go on");

    const Module third{paths[3]};
    mind->set_brain(cat, third.brain());
    second.unload();
    mind->tick(cat, 1);
    expect(cat.bites == 1 && cat.open == 1, "the meal did not begin again");
    mind.reset();
    third.unload();
}

#endif
