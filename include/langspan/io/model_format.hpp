#pragma once

// The model file, for any list of codecs. Every release opens the versions before its own.

#include <span>
#include <string>
#include <string_view>

#include <langspan/io/codec.hpp>
#include <langspan/io/saved_model.hpp>

namespace langspan::io {

inline constexpr Limit model_size_limit{.what = "bytes in a model file",
                                        .most = std::uint64_t{1} << 30U,
                                        .advice = "choose a kernel with fewer features"};
inline constexpr Limit model_nesting_limit{
    .what = "levels of nesting in a model file", .most = 10'000, .advice = "the file is damaged"};

/// The text of a model file: one top-level key a line.
std::string encode_model(const SavedModel& saved, std::span<const Codec> codecs);
SavedModel decode_model(std::string_view text, std::span<const Codec> codecs);

/// The text of a model file that was changed on purpose, with a checksum that fits again.
std::string with_new_checksum(std::string_view text);

namespace detail {

const Codec& codec_for(const Model& model, std::span<const Codec> codecs);
const Codec& codec_named(const std::string& kind, std::span<const Codec> codecs);
Json save_alphabet(const Alphabet& alphabet);
Json save_nested(const Model& model, std::span<const Codec> codecs);
Model load_nested(const Field& saved, std::span<const Codec> codecs);

}  // namespace detail
}  // namespace langspan::io

#ifndef LANGSPAN_COMPILED
#include <langspan/io/detail/model_format_impl.hpp>
#endif
