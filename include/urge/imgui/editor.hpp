#pragma once

#include "panels/workspace.hpp"

namespace urge {

/// Edits a brain as a graph of nodes, inside a Dear ImGui window of the game's. It works on a copy, and touches a file
/// only when the user saves. docs/editor.md is its manual.
class Editor {
public:
    enum class Event : std::uint8_t {
        nothing,
        saved,  ///< The file at `path()` now holds `graph()`. It may have problems.
        closed, ///< `close` has gone through.
    };

    /// Starts with an empty brain.
    Editor() = default;
    Editor(const Editor&) = delete;
    Editor& operator=(const Editor&) = delete;
    /// One that has been moved from can only be assigned to or destroyed.
    Editor(Editor&&) noexcept = default;
    Editor& operator=(Editor&&) noexcept = default;
    ~Editor() = default;

    /// Lists the game's sources and actions in the Create menu, and holds the brain to them. It keeps a copy.
    template <class Agent, class... World>
    void use_vocabulary(const Vocabulary<Agent, World...>& vocabulary) {
        core_->session.use(detail::editing::catalogue_of(detail::Access::lexicon(vocabulary)));
    }

    /// The same, from a file that holds `to_json(vocabulary)`.
    Result<> load_vocabulary(const std::filesystem::path& path) {
        const Result<String> text = detail::read_file(path);
        if (!text) return text.error();
        auto catalogue = detail::editing::CatalogueReader{}.read(*text, detail::name_of_file(path));
        if (!catalogue) return catalogue.error();
        core_->session.use(std::move(*catalogue));
        return {};
    }

    /// A brain with problems opens, with them marked. After an error the old brain is still open.
    /// If that has unsaved changes, the next `draw` asks the user first.
    Result<> open(const std::filesystem::path& path) {
        core_->finish_typing();
        return core_->keeper.open(path);
    }

    /// Opens a copy of a Graph, such as that of a C++ brain. Without `save_to`, the first save asks for a file.
    /// It is refused only if no file could hold it.
    Result<> open(const Graph& graph, const std::filesystem::path& save_to = {}) {
        if (const Result<String> text = to_json(graph); !text) return text.error();
        core_->finish_typing();
        core_->keeper.open(graph, save_to);
        return {};
    }

    /// Makes `draw` return `closed`, once the user has saved or given up any changes. They can also cancel.
    void close() {
        core_->finish_typing();
        core_->keeper.close();
    }

    /// Sets the sandbox's sliders. Of each target set, the first target counts.
    void try_situation(const Situation& situation) {
        detail::editing::Sandbox sandbox;
        sandbox.load({situation}, core_->session.census());
        core_->session.try_out(std::move(sandbox));
    }

    /// Fills the rest of the current ImGui window. Call it every frame in which the editor is shown.
    Event draw() {
        core_->draw();
        return core_->keeper.take_saved() ? Event::saved : core_->keeper.take_closed() ? Event::closed : Event::nothing;
    }

    /// The brain as it stands, with its layout.
    [[nodiscard]] Graph graph() const { return detail::editing::graph_of(core_->session.board()); }
    /// Empty until there is a file.
    [[nodiscard]] const std::filesystem::path& path() const { return core_->keeper.path(); }
    [[nodiscard]] bool modified() const { return core_->keeper.modified(); }

private:
    friend detail::Access;

    std::shared_ptr<detail::editing::Workspace> core_ =
        std::allocate_shared<detail::editing::Workspace>(URGE_ALLOCATOR<detail::editing::Workspace>{});
};

} // namespace urge
