#pragma once

#include <array>
#include <string>
#include <vector>

#include <langspan/constraints/support_rule.hpp>
#include <langspan/views/parts.hpp>

namespace langspan::constraints {

/// An order in which to visit the places of a part.
struct Reading {
  static constexpr std::int64_t largest = 4;

  std::size_t part = 0;
  bool backwards = false;
  /// Visits every so-manyth place, and then those after them, and so on.
  std::int64_t stride = 1;
  /// The first place. With a stride, it is less than that.
  std::int64_t start = 0;
  /// Goes round and round; only without a stride.
  bool cyclic = false;
  /// Stays so long on each place.
  std::int64_t repeats = 1;

  /// The place of step k, in a part of n > 0 symbols; n once it is over.
  [[nodiscard]] std::size_t place(std::size_t k, std::size_t n) const {
    const auto size = static_cast<std::int64_t>(n);
    auto step = static_cast<std::int64_t>(repeats == 1 ? k : k / static_cast<std::size_t>(repeats));
    std::int64_t at = cyclic ? ((start + step) % size + size) % size : size;
    for (std::int64_t round = 0; !cyclic && round < stride && at == size; ++round) {
      const std::int64_t phase = stride == 1 ? 0 : ((start + round) % stride + stride) % stride;
      const std::int64_t places = stride == 1 ? size : (size - phase + stride - 1) / stride;
      at = step < places ? phase + step * stride : size;
      step -= places;
    }
    return static_cast<std::size_t>(backwards && at < size ? size - 1 - at : at);
  }

  static Reading read(const Record& record, std::size_t parts) {
    return {.part = record["part"].below(parts),
            .backwards = record["backwards"].flag(),
            .stride = record["stride"].number(1, largest),
            .start = record["start"].number(-largest, largest),
            .cyclic = record["cyclic"].flag(),
            .repeats = record["repeats"].number(1, largest)};
  }

  [[nodiscard]] Record record() const {
    return Record{}
        .with("part", Record::of_number(part))
        .with("backwards", Record::of_flag(backwards))
        .with("stride", Record::of_number(stride))
        .with("start", Record::of_number(start))
        .with("cyclic", Record::of_flag(cyclic))
        .with("repeats", Record::of_number(repeats));
  }

  /// All but the direction.
  [[nodiscard]] std::string manner() const {
    std::string text;
    if (stride > 1) {
      text += " read in steps of " + std::to_string(stride) + " from place " +
              std::to_string(start + 1);
    } else if (cyclic) {
      text += start == 0 ? " repeated" : " rotated by " + std::to_string(start);
    }
    return repeats > 1 ? text + " with each symbol " + std::to_string(repeats) + " times" : text;
  }
};

/// The pairs of symbols that meet when two parts are read side by side, until either is over:
/// copies, mirrors, translations and rearrangements. With `differences`, there is one feature
/// only, without symbols, for each pair that is not one symbol twice.
class Pairing final : public OccurrenceMap {
 public:
  Pairing(std::size_t parts, Reading source, Reading image, bool differences)
      : parts_(parts), source_(source), image_(image), differences_(differences) {}

  static OccurrenceMapPtr read(const Record& record, std::size_t parts) {
    const Reading image = Reading::read(record["image"], parts);
    Record::require(!image.cyclic, "has an image without end");
    return std::make_shared<Pairing>(parts, Reading::read(record["source"], parts), image,
                                     record["differences"].flag());
  }

  [[nodiscard]] Record record() const override {
    return Record::of_kind("pairing")
        .with("source", source_.record())
        .with("image", image_.record())
        .with("differences", Record::of_flag(differences_));
  }

  void list(const Text& text, Occurrences& out) const override {
    const WordView from = part_of(text, parts_, source_.part);
    const WordView to = part_of(text, parts_, image_.part);
    const auto offset = static_cast<std::size_t>(to.data() - text.data());
    for (std::size_t k = 0; !from.empty() && !to.empty(); ++k) {
      const std::size_t i = source_.place(k, from.size());
      const std::size_t j = image_.place(k, to.size());
      if (i == from.size() || j == to.size()) {
        return;
      }
      if (!differences_) {
        out.add(std::array{from[i], to[j]}, offset + j);
      } else if (from[i] - source_.part != to[j] - image_.part) {
        out.add({}, offset + j);
      }
    }
  }

  [[nodiscard]] bool has_feature(WordView key) const override {
    return key.size() == key_header + (differences_ ? 0 : 2) &&
           std::ranges::none_of(key.subspan(key_header), is_mark);
  }

  [[nodiscard]] std::string sentence(const FeatureSet& set, const Names& names) const override {
    const bool mirror = source_.backwards != image_.backwards;
    std::string text = "part " + std::to_string(image_.part + 1) + image_.manner() +
                       " matches part " + std::to_string(source_.part + 1) +
                       (mirror ? " reversed" : "") + source_.manner() +
                       (image_.backwards ? ", lined up at the right" : "");
    if (parts_ == 1 && mirror) {
      text = "the string reads the same from both ends";
    }
    if (differences_) {
      return text;
    }
    std::vector<std::string> pairs;
    pairs.reserve(set.features.size());
    for (const Word& key : set.features) {
      pairs.push_back(names.plain(key[key_header]) + " -> " + names.plain(key.back()));
    }
    return text + (set.only ? ", with " : ", but never with ") +
           listing(std::move(pairs), "and", names.longest);
  }

  [[nodiscard]] std::string finding(WordView key, const Names& names) const override {
    return differences_ ? "they differ"
                        : names.plain(key[key_header]) + " meets " + names.plain(key.back());
  }

 private:
  std::size_t parts_;
  Reading source_;
  Reading image_;
  bool differences_;
};

}  // namespace langspan::constraints
