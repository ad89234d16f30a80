#include <array>
#include <set>

#include <langspan/io/model_format.hpp>

#include "support/catch.hpp"

using namespace langspan;

namespace {

/// The smallest kind of model: exactly the words that it lists.
struct WordList final : Language {
  Alphabet names;
  std::set<Word> listed;

  [[nodiscard]] const Alphabet& alphabet() const override { return names; }
  void print(std::ostream& out) const override { out << listed.size() << " words\n"; }
  [[nodiscard]] bool contains(WordView word) const override {
    return listed.contains({word.begin(), word.end()});
  }
  [[nodiscard]] Rejection why_not(WordView /*word*/) const override { return {"not listed"}; }
};

struct WordListCodec {
  using Kind = WordList;
  static constexpr std::string_view kind = "word-list";
  static constexpr std::array formats{"count"};

  static io::Json save(const WordList& list) { return {{"words", list.listed}}; }
  static WordList load(const io::Field& saved, Alphabet alphabet) {
    WordList list;
    list.names = std::move(alphabet);
    for (const io::Field& word : saved["words"].items()) {
      list.listed.insert(word.word(list.names));
    }
    return list;
  }
  static WordList merge(std::span<const WordList* const> lists) { return *lists.front(); }
  static void show(const WordList& list, std::string_view /*format*/, std::ostream& out) {
    out << list.listed.size();
  }
};

std::vector<io::Codec> word_list_codecs() { return {io::codec_of<WordListCodec>()}; }

std::string word_list_file() {
  WordList list;
  list.listed = {encode("ab", list.names), encode("é", list.names)};
  const io::InputSettings input{.trim = true, .columns = io::Columns{"id", "step"}};
  return io::encode_model({.model = list, .input = input, .names = {{"a", "open"}}},
                          word_list_codecs());
}

}  // namespace

TEST_CASE("a saved model comes back with its settings and names") {
  const io::SavedModel saved = io::decode_model(word_list_file(), word_list_codecs());
  CHECK(saved.model.accepts("é"));
  CHECK_FALSE(saved.model.accepts("ba"));
  CHECK(saved.input == io::InputSettings{.trim = true, .columns = io::Columns{"id", "step"}});
  CHECK(saved.names.at("a") == "open");
  CHECK(io::encode_model(saved, word_list_codecs()) == word_list_file());
}

TEST_CASE("a codec offers only what its type has") {
  const io::Codec codec = io::codec_of<WordListCodec>();
  CHECK(codec.merge != nullptr);
  CHECK(codec.describe == nullptr);
  CHECK(codec.formats == std::vector<std::string_view>{"count"});
  CHECK_THROWS_WITH(io::encode_model({.model = WordList()}, {}), mentions("no codec"));
}

TEST_CASE("a damaged model is refused with the cause") {
  const auto decode_with = [](std::string_view old, std::string_view changed) {
    std::string text = word_list_file();
    text.replace(text.find(old), old.size(), changed);
    return io::decode_model(text, word_list_codecs());
  };
  CHECK_THROWS_WITH(decode_with("[0,1]", "[0,3]"), mentions("\"words\" refers to something"));
  CHECK_THROWS_WITH(decode_with("[0,1]", "[0,-1]"), mentions("out of range"));
  CHECK_THROWS_WITH(decode_with("[0,1]", "[0,4294967296]"), mentions("out of range"));
  CHECK_THROWS_WITH(decode_with("[0,1]", "[0,0.5]"), mentions("whole number"));
  CHECK_THROWS_WITH(decode_with("\"b\"", "\"a\""), mentions("twice"));
  CHECK_THROWS_WITH(decode_with("\"words\"", "\"word\""), mentions("lacks \"words\""));
  CHECK_THROWS_WITH(decode_with("\"version\": 2", "\"version\": 3"), mentions("newer"));
  CHECK_THROWS_WITH(decode_with("word-list", "other"), mentions("unknown"));
  CHECK_THROWS_WITH(decode_with("langspan", "other"), mentions("not a langspan model"));
  CHECK_THROWS_AS(decode_with("[0,1]", std::string(20'000, '[')), LimitError);
}

TEST_CASE("the checksum notices a changed value, and no change of spelling") {
  const std::string text = word_list_file();
  const auto decode = [](const std::string& file) {
    return io::decode_model(file, word_list_codecs());
  };
  CHECK(decode(io::Json::parse(text).dump(3, '\t', true)).model.accepts("é"));
  for (const auto& [old, changed] : {std::pair<std::string, std::string>{"[0,1]", "[1,0]"},
                                     {"\"b\"", "\"c\""},
                                     {"true", "false"},
                                     {"\"version\": 2", "\"version\": 1"},
                                     {"checksum", "other"}}) {
    const std::string edited = std::string(text).replace(text.find(old), old.size(), changed);
    CHECK_THROWS_WITH(decode(edited), mentions("checksum"));
    CHECK_NOTHROW(decode(io::with_new_checksum(edited)));
  }
  const auto sum_of = [](const std::string& number) {
    const std::string file = R"({"format":"langspan","version":2,"x":)" + number + '}';
    return io::Json::parse(io::with_new_checksum(file))["checksum"].get<std::string>();
  };
  CHECK(sum_of("-100.0") == sum_of("-100"));
  CHECK(sum_of("2.5e-1") == sum_of("0.25"));
  CHECK(sum_of("0.25") != sum_of("0.25000000000000006"));
}

TEST_CASE("every input setting is saved") {
  const io::InputSettings input{.columns = io::Columns{"a", "b", "c", {"d"}},
                                .date_order = io::DateOrder::mdy,
                                .transition = "complete",
                                .attributes = io::Columns{.event = "e"},
                                .time_format = "%F",
                                .format = io::Format::file,
                                .whole_words = true,
                                .log = io::LogSettings{.window = 0.5, .templates = {"x <*>"}}};
  const std::string text = io::encode_model({WordList(), input}, word_list_codecs());
  CHECK(io::decode_model(text, word_list_codecs()).input == input);
}

TEST_CASE("no truncated model loads") {
  const std::string text = word_list_file();
  for (std::size_t size = 0; size + 1 < text.size(); ++size) {
    CHECK_THROWS_AS(io::decode_model(text.substr(0, size), word_list_codecs()), InputError);
  }
}
