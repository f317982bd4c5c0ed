#pragma once

#include "problems.hpp"
#include "syntax.hpp"
#include <urge/graph/graph.hpp>

#include <nlohmann/json.hpp>

namespace urge::detail {

/// Fills a Document from nlohmann_json's SAX events, following them through the text to learn each value's place.
class DocumentBuilder {
public:
    explicit DocumentBuilder(Document& document) : document_(document), text_(document.text) {
        document.nodes.clear();
        document.strings.clear();
        move_to(text_.starts_with(byte_order_mark) ? byte_order_mark.size() : 0);
    }

    [[nodiscard]] std::optional<SyntaxError> build() {
        if (nlohmann::json::sax_parse(Feed{this, 0}, Feed{this, text_.size()}, this,
                                      nlohmann::json::input_format_t::json, true, true))
            document_.nodes.push_back(pending_.back());
        return error_;
    }

    [[nodiscard]] const Vector<Document::Node>& repeated_keys() const { return repeated_; }

    // The SAX interface.
    bool null() { return scalar(JsonKind::null, 4); }
    bool boolean(bool value) { return scalar(JsonKind::boolean, value ? 4 : 5); }
    bool number_integer(std::int64_t /*masked*/) { return number(); }
    bool number_unsigned(std::uint64_t /*masked*/) { return number(); }
    bool number_float(double /*masked*/, const std::string& /*text*/) { return number(); }
    bool key(const std::string& text) { return string(text); }
    bool string(const std::string& text) {
        pending_.push_back({static_cast<Index>(next_), count_of(document_.strings), count_of(text), JsonKind::text});
        document_.strings.append(text.data(), text.size());
        return move_to(string_end(text_, next_));
    }
    static bool binary(const nlohmann::json::binary_t& /*never*/) { return false; }
    bool start_object(std::size_t /*size*/) { return open(JsonKind::object); }
    bool start_array(std::size_t /*size*/) { return open(JsonKind::list); }
    bool end_object() { return close(); }
    bool end_array() { return close(); }
    bool parse_error(std::size_t bytes_read, const std::string& /*token*/, const nlohmann::json::exception& /*why*/) {
        ParseState state{.cursor = cursor_, .failed_at = bytes_read - 1, .children = pending_.size()};
        if (!open_.empty()) {
            state.inside = pending_[open_.back()].kind;
            state.children -= open_.back() + 1;
        }
        if (state.children != 0) state.last = pending_.back();
        error_ = Diagnosis{text_, state}.error();
        return false;
    }

private:
    /// The text as nlohmann_json gets it: the next number reads as 0 and blanks. The library would convert it through
    /// the C locale, and to a double, from which a float would be rounded twice.
    struct Feed {
        using iterator_category = std::forward_iterator_tag;
        using value_type = char;
        using difference_type = std::ptrdiff_t;
        using pointer = const char*;
        using reference = char;

        const DocumentBuilder* builder = nullptr;
        std::size_t at = 0;

        char operator*() const {
            if (at < builder->cursor_) return ' '; // The rest of the number that it has just taken.
            if (at < builder->next_ || at >= builder->number_end_) return builder->text_[at];
            return at == builder->next_ ? '0' : ' ';
        }
        Feed& operator++() {
            ++at;
            return *this;
        }
        bool operator==(const Feed&) const = default;
    };

    bool move_to(std::size_t cursor) {
        cursor_ = cursor;
        next_ = skip_blanks(text_, cursor);
        if (char_at(text_, next_) == ',' || char_at(text_, next_) == ':') next_ = skip_blanks(text_, next_ + 1);
        number_end_ = number_end(text_, next_);
        return true;
    }

    bool number() { return scalar(JsonKind::number, number_end_ - next_); }

    bool scalar(JsonKind kind, std::size_t size) {
        pending_.push_back({static_cast<Index>(next_), 0, static_cast<Index>(size), kind});
        return move_to(next_ + size);
    }

    bool open(JsonKind kind) {
        if (open_.size() == most_nesting) {
            error_ = SyntaxError{next_, "a file holds at most 128 levels of nesting"};
            return false;
        }
        open_.push_back(pending_.size());
        return scalar(kind, 1);
    }

    bool close() {
        const std::size_t first = open_.back() + 1;
        open_.pop_back();
        Document::Node& container = pending_[first - 1];
        if (container.kind == JsonKind::object) mark_repeated_keys(first);
        container.first = count_of(document_.nodes);
        container.count = static_cast<Index>(pending_.size() - first);
        document_.nodes.insert(document_.nodes.end(), pending_.data() + first, pending_.data() + pending_.size());
        pending_.resize(first);
        return move_to(next_ + 1);
    }

    void mark_repeated_keys(std::size_t first) {
        keys_.clear();
        for (std::size_t i = first; i < pending_.size(); i += 2)
            keys_.emplace_back(std::string_view{document_.strings}.substr(pending_[i].first, pending_[i].count), i);
        std::sort(keys_.begin(), keys_.end());
        for (std::size_t i = 1; i < keys_.size(); ++i) {
            if (keys_[i].first != keys_[i - 1].first) continue;
            pending_[keys_[i].second].repeated = true;
            if (repeated_.size() <= Report::most_problems) repeated_.push_back(pending_[keys_[i].second]);
        }
    }

    Document& document_;
    std::string_view text_;
    std::size_t cursor_ = 0;         ///< The end of the last token.
    std::size_t next_ = 0;           ///< The start of the next one.
    std::size_t number_end_ = 0;     ///< Its end, if it is a number.
    Vector<Document::Node> pending_; ///< Each open container, followed by its children so far.
    Vector<std::size_t> open_;
    Vector<std::pair<std::string_view, std::size_t>> keys_;
    Vector<Document::Node> repeated_;
    std::optional<SyntaxError> error_;
};

} // namespace urge::detail
