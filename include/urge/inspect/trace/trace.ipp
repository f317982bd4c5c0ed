#pragma once

#include "trace_file.hpp"
#include <urge/core/file.hpp>

namespace urge {

URGE_FUNC Result<Vector<std::byte>> Trace::to_bytes() const {
    using namespace detail;
    bool too_large = false;
    const auto fill = [&](Writer& writer) {
        TraceCodec codec{writer};
        codec.transfer(const_cast<Trace&>(*this));
        too_large = codec.too_large();
    };
    const std::size_t size = seal(trace_file, {}, fill);
    if (too_large || size > largest_trace) return trace_too_large();
    Vector<std::byte> bytes(size);
    seal(trace_file, bytes, fill);
    return bytes;
}

URGE_FUNC Result<Trace> Trace::from_bytes(std::span<const std::byte> bytes) {
    using namespace detail;
    if (bytes.size() > largest_trace) return trace_too_large();
    const Result<Unsealed> saved = unseal(trace_file, bytes);
    if (!saved) return saved.error();
    Reader reader{saved->content};
    TraceCodec codec{reader, saved->version};
    Trace trace;
    codec.transfer(trace);
    if (!reader.finished()) return codec.too_large() ? trace_too_large() : malformed(trace_file);
    return trace;
}

URGE_FUNC Result<> Trace::save(const std::filesystem::path& file) const {
    using namespace detail;
    const auto bytes = to_bytes();
    if (!bytes) return in_file(file, bytes.error().message());
    return replace_file(file, {reinterpret_cast<const char*>(bytes->data()), bytes->size()});
}

URGE_FUNC Result<Trace> Trace::load(const std::filesystem::path& file) {
    using namespace detail;
    // The head says how much follows, so that a large file of another kind is refused at once.
    constexpr std::size_t head = 16;
    constexpr std::size_t tail = 8;
    const OpenFile in = open_file(file, "rb");
    String content;
    const auto bytes = [&] { return std::as_bytes(std::span{content}); };
    if (!in || !read_up_to(in.get(), head, content)) return file_error(file, "read", last_error());
    if (content.size() == head && content.starts_with(trace_file.tag)) {
        const auto length = Reader{bytes().last(sizeof(Index))}.get<Index>();
        if (length > largest_trace) return in_file(file, trace_too_large().message());
        if (!read_up_to(in.get(), head + length + tail, content)) return file_error(file, "read", last_error());
    }
    Result<Trace> trace = from_bytes(bytes());
    if (!trace) return in_file(file, trace.error().message());
    return trace;
}

} // namespace urge
