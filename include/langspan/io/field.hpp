#pragma once

#include <concepts>
#include <cstdint>
#include <limits>
#include <nlohmann/json.hpp>
#include <string>
#include <string_view>
#include <vector>

#include <langspan/core/alphabet.hpp>
#include <langspan/core/error.hpp>

namespace langspan::io {

using Json = nlohmann::json;

/// The version of the model file that is written. Every earlier one is read.
inline constexpr unsigned model_version = 2;

/// A part of a saved model. Reading it checks type and range, and throws an `InputError` that
/// names the nearest key. It refers to the `Json`.
class Field {
 public:
  explicit Field(const Json& value, std::string_view key = "model",
                 unsigned version = model_version)
      : value_(&value), key_(key), version_(version) {}

  /// The format version of the file that it comes from.
  [[nodiscard]] unsigned version() const { return version_; }

  [[noreturn]] void fail(const std::string& cause) const {
    throw InputError('"' + std::string(key_) + "\" " + cause);
  }
  void require(bool holds, const char* cause) const {
    if (!holds) {
      fail(cause);
    }
  }

  [[nodiscard]] const Json& json() const { return *value_; }
  [[nodiscard]] bool has(const std::string& key) const { return value_->contains(key); }

  [[nodiscard]] Field operator[](const std::string& key) const {
    const auto found = value_->find(key);
    if (found == value_->end()) {
      fail("lacks \"" + key + '"');
    }
    return Field(*found, found.key(), version_);
  }

  [[nodiscard]] std::vector<Field> items() const {
    require(value_->is_array(), "must be a list");
    std::vector<Field> found;
    found.reserve(value_->size());
    for (const Json& item : *value_) {
      found.emplace_back(item, key_, version_);
    }
    return found;
  }
  [[nodiscard]] std::vector<Field> items(std::size_t count) const {
    require(value_->size() == count, "has a list of the wrong length");
    return items();
  }

  [[nodiscard]] const std::string& text() const {
    require(value_->is_string(), "must be a string");
    return value_->get_ref<const std::string&>();
  }
  [[nodiscard]] bool flag() const {
    require(value_->is_boolean(), "must be true or false");
    return value_->get<bool>();
  }
  /// Always finite.
  [[nodiscard]] double real() const {
    require(value_->is_number(), "must be a number");
    return value_->get<double>();
  }

  template <std::integral Number = std::size_t>
  [[nodiscard]] Number whole(
      std::type_identity_t<Number> least = std::numeric_limits<Number>::min(),
      std::type_identity_t<Number> most = std::numeric_limits<Number>::max()) const {
    require(value_->is_number_integer(), "must be a whole number");
    const auto checked = [&](auto number) {
      require(std::cmp_less_equal(least, number) && std::cmp_less_equal(number, most),
              "has a number out of range");
      return static_cast<Number>(number);
    };
    return value_->is_number_unsigned() ? checked(value_->get<std::uint64_t>())
                                        : checked(value_->get<std::int64_t>());
  }

  /// A position in something of that size.
  [[nodiscard]] std::uint32_t index(std::size_t size) const {
    const auto number = whole<std::uint32_t>();
    require(number < size, "refers to something that is not there");
    return number;
  }

  /// A list of symbol numbers.
  [[nodiscard]] Word word(const Alphabet& alphabet) const {
    Word symbols;
    for (const Field& item : items()) {
      symbols.push_back(item.index(alphabet.size()));
    }
    return symbols;
  }

 private:
  const Json* value_;
  std::string_view key_;
  unsigned version_;
};

}  // namespace langspan::io
