#pragma once

#include <memory>
#include <optional>
#include <vector>

#include <langspan/hulls/detail/svm/feature_numbering.hpp>
#include <langspan/maps/gapped.hpp>
#include <langspan/maps/mismatch.hpp>
#include <langspan/maps/spectrum.hpp>
#include <langspan/maps/strands.hpp>

namespace langspan::detail {

/// For a spectrum, gapped or mismatch map over a small alphabet, perhaps on strands: a block for
/// each set of a window's places, in which the symbols there are the digits of the number.
class WindowFeatures final : public FeatureNumbering {
 public:
  /// Null for other maps, and if there would be too many.
  static std::unique_ptr<FeatureNumbering> of(const AnyFeatureMap& map, std::size_t symbols) {
    auto made = std::make_unique<WindowFeatures>();
    const AnyFeatureMap::Part* part = map.parts()[0].get();
    if (const auto* strands = AnyFeatureMap::target<Strands>(*part)) {
      made->strands_ = strands->count();
      part = strands->inner().get();
      symbols = Strands::bases().size();
    }
    std::size_t open = 0;
    const auto* spectrum = AnyFeatureMap::target<Spectrum>(*part);
    if (const auto* gapped = AnyFeatureMap::target<Gapped>(*part)) {
      made->length_ = gapped->g();
      open = gapped->m();
    } else if (const auto* mismatch = AnyFeatureMap::target<Mismatch>(*part)) {
      made->length_ = mismatch->k();
      made->mismatch_ = *mismatch;
    } else if (spectrum != nullptr && spectrum->boundaries() == Boundaries::unmarked) {
      made->length_ = spectrum->k();
    }

    const double block = std::pow(symbols, made->length_ - open);
    if (map.parts().size() > 1 || made->length_ == 0 || symbols == 0 ||
        block * static_cast<double>(binomial(made->length_, open)) > 0x1p25) {
      return nullptr;
    }
    made->radix_ = static_cast<std::uint32_t>(symbols);
    made->block_ = static_cast<std::uint32_t>(block);
    for_each_place_set(made->length_, made->length_ - open, [&](auto places) {
      made->sets_.emplace_back(places.begin(), places.end());
    });
    return made;
  }

  [[nodiscard]] std::size_t size() const override { return sets_.size() * block_; }
  [[nodiscard]] bool takes_unseen() const override { return strands_.has_value(); }

  [[nodiscard]] Word key(std::uint32_t id) const override {
    Word found{0, 0};
    found.resize(2 + length_, wildcard);
    const std::vector<std::size_t>& places = sets_[id / block_];
    for (std::size_t i = places.size(); i-- > 0; id /= radix_) {
      found[2 + places[i]] = id % radix_ + (strands_ ? first_base_mark : 0);
    }
    return found;
  }

  void list(const Text& text, SparseRow& row) const override {
    Corpus pieces;
    strands_ ? Strands::append_pieces(text, *strands_, pieces) : pieces.add(text);
    thread_local std::vector<std::uint32_t> scratch;  // all zero between calls
    scratch.resize(std::max<std::size_t>(scratch.size(), block_));
    const std::span counts(scratch);

    std::size_t listed = 0;
    std::uint64_t square = 0;
    Buffer<std::uint32_t> codes;
    for (std::uint32_t set = 0; set < sets_.size(); ++set) {
      codes.clear();
      for (const WordView piece : pieces) {
        append_codes(piece, sets_[set], codes);
      }
      row.ids.resize(std::max(row.ids.size(), listed + codes.size()));
      row.values.resize(row.ids.size());
      for (const std::uint32_t code : codes) {
        ++counts[code];
      }
      for (const std::uint32_t code : codes) {
        const std::uint32_t count = std::exchange(counts[code], 0);
        row.ids[listed] = set * block_ + code;
        row.values[listed] = count;
        listed += count > 0 ? 1 : 0;
        square += std::uint64_t{count} * count;
      }
    }
    row.ids.resize(listed);
    row.values.resize(listed);
    row.square = static_cast<double>(square);
  }

 private:
  void append_codes(WordView word, std::span<const std::size_t> places,
                    Buffer<std::uint32_t>& codes) const {
    if (!mismatch_) {
      append_window_codes(word, length_, places, radix_, codes);
      return;
    }
    require_listable_windows(word, length_, mismatch_->neighbours(radix_));
    mismatch_->for_each(word, radix_, [&](WordView near) {
      codes.push_back(std::accumulate(
          near.begin(), near.end(), 0U,
          [&](std::uint32_t code, Symbol symbol) { return code * radix_ + symbol; }));
    });
  }

  std::optional<Strands::Count> strands_;
  std::optional<Mismatch> mismatch_;
  std::size_t length_ = 0;
  std::uint32_t radix_ = 0;
  std::uint32_t block_ = 0;
  std::vector<std::vector<std::size_t>> sets_;
};

/// Numbers at least the features of these strings; null if they cannot be listed.
inline std::unique_ptr<FeatureNumbering> number_features(const std::optional<AnyFeatureMap>& map,
                                                         const Texts& texts) {
  if (!map) {
    return nullptr;
  }
  auto windows = WindowFeatures::of(*map, texts.alphabet().size());
  return windows ? std::move(windows) : InternedFeatures::of(*map, texts);
}

}  // namespace langspan::detail
