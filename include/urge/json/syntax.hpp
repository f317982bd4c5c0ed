#pragma once

#include "document.hpp"
#include <urge/core/suggestion.hpp>

namespace urge::detail {

/// How far a parse had come when it failed.
struct ParseState {
    std::size_t cursor = 0;           ///< The end of the last good token.
    std::size_t failed_at = 0;        ///< The last byte that the parser read.
    JsonKind inside = JsonKind::null; ///< The innermost open container; null for none.
    std::size_t children = 0;         ///< Its keys and values so far.
    std::optional<Document::Node> last{};
};

struct SyntaxError {
    std::size_t offset = 0;
    String message{};
    /// Where the intent is plain: the byte to put at `mend_at`, so that the rest of the text can be checked too.
    char mend = 0;
    std::size_t mend_at = 0;
};

/// Names the cause of a failed parse in the words of someone who edits the file by hand.
class Diagnosis {
public:
    Diagnosis(std::string_view text, const ParseState& state) : text_(text), state_(state) {}

    [[nodiscard]] URGE_COLD SyntaxError error() const {
        const std::size_t at = skip_blanks(text_, state_.cursor);
        if (state_.children == 0) return in_object() ? bad_key(at) : bad_value(at);
        if (in_object() && state_.children % 2 == 1)
            return char_at(text_, at) == ':' ? bad_value(skip_blanks(text_, at + 1))
                                             : unexpected(at, "\":\" after the key");
        if (at == state_.cursor && state_.last->kind == JsonKind::number && !word_at(at).empty())
            return bad_value(state_.last->offset);
        if (state_.inside == JsonKind::null) return unexpected(at, "nothing after the outermost value");
        return char_at(text_, at) == ',' ? after_comma(at) : without_comma(at);
    }

private:
    [[nodiscard]] bool in_object() const { return state_.inside == JsonKind::object; }
    [[nodiscard]] char closer() const { return in_object() ? '}' : ']'; }

    [[nodiscard]] URGE_COLD std::string_view word_at(std::size_t at) const {
        const auto in_word = [](char c) {
            return is_digit(c) || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') ||
                   std::string_view{"_.+-%$"}.find(c) != std::string_view::npos;
        };
        std::size_t end = at;
        while (in_word(char_at(text_, end))) ++end;
        return text_.substr(at, end - at);
    }

    [[nodiscard]] URGE_COLD SyntaxError after_comma(std::size_t comma) const {
        const std::size_t next = skip_blanks(text_, comma + 1);
        if (char_at(text_, next) == closer())
            return {comma, join("a trailing comma before \"", closer(), "\" is not allowed; remove it"), ' ', comma};
        if (!in_object()) return bad_value(next);
        const std::size_t start = state_.last->offset;
        if (state_.last->kind == JsonKind::number && comma == state_.cursor && is_digit(char_at(text_, comma + 1))) {
            const String meant = join(text_.substr(start, comma - start), '.', word_at(comma + 1));
            if (is_number(meant))
                return {start,
                        join(in_quotes(text_.substr(start, meant.size())),
                             " has a decimal comma; expected a decimal point, and no separator between thousands"),
                        '.', comma};
        }
        return bad_key(next);
    }

    [[nodiscard]] URGE_COLD SyntaxError without_comma(std::size_t at) const {
        const char c = char_at(text_, at);
        const bool starts_entry = c == '"' || (!in_object() && (c == '{' || c == '[' || is_digit(c)));
        if (!starts_entry || (!in_object() && starts_member(at)))
            return unexpected(at, join("\",\" or \"", closer(), '"'));
        return {at, join("a comma is missing before this; expected \",\" or \"", closer(), '"'),
                is_blank(text_[state_.cursor]) ? ',' : '\0', state_.cursor};
    }

    /// Whether a key and its colon stand at `at`, which in a list means that the list was never closed.
    [[nodiscard]] URGE_COLD bool starts_member(std::size_t at) const {
        const std::size_t end = text_.find('"', at + 1);
        return text_[at] == '"' && end != text_.npos && char_at(text_, skip_blanks(text_, end + 1)) == ':';
    }

    [[nodiscard]] URGE_COLD SyntaxError bad_key(std::size_t at) const {
        return char_at(text_, at) == '"' ? bad_string(at) : unexpected(at, "a key in double quotes");
    }

    [[nodiscard]] URGE_COLD SyntaxError bad_value(std::size_t at) const {
        if (char_at(text_, at) == '"') return bad_string(at);
        const std::string_view word = word_at(at);
        if (word.empty()) return unexpected(at, "a value");
        if (is_digit(word[0]) || word[0] == '.' || word[0] == '-' || word[0] == '+' || word == "NaN" ||
            word == "Infinity")
            return {at, join(in_quotes(word), " is not a JSON number; expected one such as 5, -0.5 or 1e-3")};
        Suggestion suggestion{word};
        for (const std::string_view literal : {"true", "false"}) suggestion.consider(literal);
        return {at, join(in_quotes(word), " has no quotes; expected text in double quotes, a number, true or false",
                         suggestion.best().empty() ? "" : " (in lower case)")};
    }

    [[nodiscard]] URGE_COLD SyntaxError bad_string(std::size_t start) const {
        const std::size_t failed = state_.failed_at;
        for (std::size_t at = start; at < text_.size() && at <= failed;) {
            const std::size_t size = character_size(text_.substr(at));
            if (size == 0) return not_utf8(at);
            at += size;
        }
        if (failed >= text_.size() || text_[failed] == '\n' || text_[failed] == '\r')
            return {start, "this string has no closing quote on its line"};
        if (static_cast<unsigned char>(text_[failed]) < 0x20)
            return {failed, "a string cannot hold a tab or another control character; expected an escape such as \\t"};
        return {text_.rfind('\\', failed - 1),
                R"(this is not a valid escape; expected \\ for a backslash, \", \n, \t, or \u and a character's code)"};
    }

    [[nodiscard]] URGE_COLD SyntaxError not_utf8(std::size_t at) const {
        return {at, join("the byte ", printable(text_.substr(at, 1)), " is not UTF-8; save the file as UTF-8")};
    }

    [[nodiscard]] URGE_COLD SyntaxError unexpected(std::size_t at, std::string_view expected) const {
        const std::string_view rest = text_.substr(at);
        if (rest.empty() && state_.inside == JsonKind::null) return {at, "it is empty; expected a JSON object"};
        if (rest.empty())
            return {state_.cursor,
                    join("it ends too soon, inside ", in_object() ? "an object" : "a list", "; expected ", expected)};
        if (rest.starts_with("/*")) return {at, "this comment is never closed; expected \"*/\""};
        const std::size_t size = character_size(rest);
        if (size == 0) return not_utf8(at);
        const std::string_view found = rest.substr(0, (std::max)(size, word_at(at).size()));
        return {at, join("expected ", expected, ", not ", described(found))};
    }

    [[nodiscard]] URGE_COLD static String described(std::string_view found) {
        if (found == "\"") return "a string";
        if (found == "'") return "a single quote; text stands in double quotes";
        if (found == "#") return "\"#\"; a comment starts with //";
        if (found == "\xE2\x80\x9C" || found == "\xE2\x80\x9D" || found == "\xE2\x80\x9E")
            return "a curly quote; text stands in straight double quotes";
        if (found == "\xC2\xA0") return "a no-break space";
        if (found == "\xE2\x88\x92") return "a typographic minus sign; write \"-\"";
        return found == byte_order_mark ? String{"a second byte-order mark"} : in_quotes(found);
    }

    std::string_view text_;
    const ParseState& state_;
};

} // namespace urge::detail
