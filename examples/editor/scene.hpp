#pragma once

#include <urge/imgui.hpp>

#include <memory>
#include <span>
#include <stdexcept>
#include <string>
#include <vector>

// What the host needs of a game. RoleOf is the part to copy into a game's own overlay.
namespace editor {

/// One agent, as the map shows it.
struct Figure {
    std::uint64_t id = 0;
    ImVec2 at{};
    std::string_view option{}; ///< Empty if it is doing nothing.
};

/// The agents that share a brain, with a recorder of what they decide and an editor for that brain.
class Role {
public:
    std::string name;
    urge::Recorder recorder;
    urge::Editor editor;

    template <class Brain>
    explicit Role(const Brain& brain) : name(brain.graph().name), recorder(brain, std::size_t{16} << 20U) {}
    virtual ~Role() = default;

    [[nodiscard]] virtual const urge::Graph& graph() const = 0;
    [[nodiscard]] virtual urge::String vocabulary() const = 0;
    [[nodiscard]] virtual std::vector<Figure> figures() const = 0;
    /// Draws the debugger for one of its figures.
    virtual void inspect(urge::Debugger& debugger, std::uint64_t id) = 0;
    /// Gives the running agents what the editor holds. After an error they keep their brain.
    virtual urge::Result<> apply_edits() = 0;
};

template <class Body, class World>
class RoleOf final : public Role {
public:
    using Mind = urge::Reasoner<Body, World>;

    /// The agents' ids count up from `first_id`. Until another file is opened, edits are saved as NAME.json.
    RoleOf(std::span<Body> bodies, std::span<Mind> minds, World& world, std::uint64_t first_id)
        : Role(minds.front().brain()), bodies_(bodies), minds_(minds), world_(world), first_id_(first_id),
          brain_(minds.front().brain()), vocabulary_(brain_.vocabulary()) {
        for (Mind& mind : minds_) mind.observe(&recorder);
        editor.use_vocabulary(vocabulary_);
        if (const urge::Result<> opened = editor.open(brain_.graph(), name + ".json"); !opened)
            throw std::runtime_error{std::string{opened.error().message()}};
    }

    [[nodiscard]] const urge::Graph& graph() const override { return brain_.graph(); }
    [[nodiscard]] urge::String vocabulary() const override { return urge::to_json(vocabulary_); }

    [[nodiscard]] std::vector<Figure> figures() const override {
        std::vector<Figure> all;
        all.reserve(minds_.size());
        for (std::size_t i = 0; i < minds_.size(); ++i)
            all.push_back({first_id_ + i, {bodies_[i].at.x, bodies_[i].at.y}, minds_[i].current()});
        return all;
    }

    void inspect(urge::Debugger& debugger, std::uint64_t id) override {
        debugger.draw(recorder, minds_[static_cast<std::size_t>(id - first_id_)]);
    }

    urge::Result<> apply_edits() override {
        const auto brain = urge::compile(editor.graph(), vocabulary_);
        if (!brain) return brain.error();
        brain_ = *brain;
        for (std::size_t i = 0; i < minds_.size(); ++i) minds_[i].set_brain(bodies_[i], world_, brain_);
        return {};
    }

private:
    std::span<Body> bodies_;
    std::span<Mind> minds_;
    World& world_;
    std::uint64_t first_id_;
    urge::Brain<Body, World> brain_;
    urge::Vocabulary<Body, World> vocabulary_;
};

/// Draws in the world's own units.
struct Pen {
    ImDrawList& list;
    ImVec2 origin;
    ImVec2 scale;

    [[nodiscard]] ImVec2 pixel(float x, float y) const { return {origin.x + x * scale.x, origin.y + y * scale.y}; }
};

class Scene {
public:
    std::vector<std::unique_ptr<Role>> roles;
    ImVec2 size;       ///< In the world's units.
    float stretch = 1; ///< How much taller than wide a unit is drawn.
    float tick_seconds = 0;

    virtual ~Scene() = default;

    virtual void tick() = 0;
    [[nodiscard]] virtual std::string status() const = 0;
    /// All but the agents.
    virtual void draw_ground(const Pen& pen) const = 0;
};

} // namespace editor
