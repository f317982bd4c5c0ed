#pragma once

#include <urge/json/parser.hpp>
#include <urge/rules/curves.hpp>

namespace urge::detail::curves {

/// Reads what Unity's editor puts on the clipboard for an AnimationCurve.
class UnityCurve {
public:
    [[nodiscard]] static Result<Vector<Key>> read(std::string_view clipboard) {
        constexpr std::string_view prefix = "UnityEditor.AnimationCurveWrapperJSON:";
        const std::size_t start = skip_blanks(clipboard, 0);
        if (!clipboard.substr(start).starts_with(prefix))
            return Error{"The clipboard holds no Unity curve. In Unity, right-click a curve field and choose Copy."};
        String text{clipboard};
        text.replace(start, prefix.size(), prefix.size(), ' '); // Blanks keep each column where it was.
        spell_infinities(text);

        Document document;
        JsonProblems findings;
        parse(text, document, findings);
        if (!findings.empty()) {
            const Problem first = findings.error(text, {}).problems().front();
            return Error{join("The Unity curve is damaged at column ", first.column, ": ", first.message)};
        }
        return keys_of(member(findings.root, "curve"));
    }

private:
    /// JSON has no Infinity, so each becomes a number that is too large.
    static void spell_infinities(String& text) {
        constexpr std::string_view word = "Infinity";
        for (std::size_t at = text.find(word); at != text.npos; at = text.find(word, at + word.size()))
            if (at > 0 && (text[at - 1] == ':' || text[at - 1] == '-' || is_blank(text[at - 1])))
                text.replace(at, word.size(), "1e999999");
    }

    [[nodiscard]] static Json member(const Json& object, std::string_view key) {
        for (std::size_t i = 0; object.is(JsonKind::object) && i < object.size(); ++i)
            if (object.key(i).text() == key) return object[i];
        return {};
    }

    /// Nothing for an infinity, or for what is no number.
    [[nodiscard]] static std::optional<float> finite(const Json& value) {
        return value.is(JsonKind::number) ? to_real<float>(value.text()) : std::nullopt;
    }

    [[nodiscard]] static Result<Vector<Key>> keys_of(const Json& curve) {
        const Json list = member(curve, "m_Curve");
        if (!list.is(JsonKind::list) || list.size() == 0) return Error{"The Unity curve has no keys in \"m_Curve\"."};
        constexpr float clamp = 2;
        for (const std::string_view side : {"m_PreInfinity", "m_PostInfinity"})
            if (const Json mode = member(curve, side); mode && finite(mode) != clamp)
                return Error{join("The Unity curve wraps (loop or ping-pong) ",
                                  side == "m_PreInfinity" ? "before its first" : "after its last",
                                  " key, but a curve here holds its end values. Set it to Clamp and copy it again.")};
        Vector<Key> keys;
        for (std::size_t i = 0; i < list.size(); ++i)
            if (const std::string_view problem = add(list[i], keys); !problem.empty())
                return Error{join("Key ", i + 1, " of the Unity curve ", problem)};
        keys.back().step = false;
        return keys;
    }

    /// Returns what is wrong with the key, if anything.
    [[nodiscard]] static std::string_view add(const Json& key, Vector<Key>& keys) {
        const std::optional<float> time = finite(member(key, "time"));
        const std::optional<float> value = finite(member(key, "value"));
        const Json in = member(key, "inSlope");
        const Json out = member(key, "outSlope");
        if (!time || !value) return R"(needs a finite "time" and "value".)";
        if (!in.is(JsonKind::number) || !out.is(JsonKind::number))
            return R"(needs a number for "inSlope" and "outSlope".)";
        if (const Json mode = member(key, "weightedMode"); mode && finite(mode) != 0.0F)
            return "has a weighted tangent, which a curve here cannot have. Turn Weighted off and copy it again.";
        if (!keys.empty() && *time < keys.back().x) return "comes earlier than the key before it.";
        // An infinite slope at either end of a piece makes it a step.
        if (!keys.empty() && !finite(in)) keys.back().step = true;
        keys.push_back({*time, *value, finite(in).value_or(0.0F), finite(out).value_or(0.0F), !finite(out)});
        return {};
    }
};

} // namespace urge::detail::curves
