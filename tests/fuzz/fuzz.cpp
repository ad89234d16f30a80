// One libFuzzer program for every parser: the first byte chooses which. A parser may throw
// `langspan::Error`; any other exception, a crash or a hang is a fault. See scripts/fuzz.

#include <array>
#include <cstdlib>
#include <cstring>
#include <sstream>

#include <langspan/core/random.hpp>
#include <langspan/grammar/types/grammar.hpp>
#include <langspan/grammar/types/tree_grammar.hpp>
#include <langspan/io.hpp>
#include <langspan/kernels/kernel_expressions.hpp>

#include "support/temporary.hpp"

using namespace langspan;

namespace {

void must(bool holds) {
  if (!holds) {
    std::abort();
  }
}

void use(const Language& language) {
  std::ostringstream() << language;
  const std::size_t symbols = language.alphabet().size();
  Random random(1);
  Corpus words;
  for (const std::size_t length : {0U, 1U, 2U, 3U, 4U, 9U}) {
    for (std::size_t i = 0; i < length && symbols > 0; ++i) {
      words.add_symbol(static_cast<Symbol>(random.below(symbols)));
    }
    words.end_word();
  }
  const auto accepted = verdicts(language, words, language.alphabet());
  for (std::size_t i = 0; i < words.size(); ++i) {
    must(accepted[i] != 0 || !language.why_not(words[i]).message().empty());
  }
}

void fuzz_model(std::string_view text) {
  const io::SavedModel saved = io::decode_model(io::with_new_checksum(text), io::codecs());
  use(saved.model);
  std::ostringstream out;
  io::show(saved.model, "json", out);
  for (const auto format : io::detail::codec_for(saved.model, io::codecs()).formats) {
    io::show(saved.model, format, out);
  }
  // Merging may learn afresh, which takes a hundred times as long as the rest.
  if (hash_sequence(std::span(text)) % 16 == 0) {
    use(io::merge(std::array{saved, saved}).model);
  }
}

void fuzz_kernel_name(std::string_view name) {
  const AnyKernel kernel = parse_kernel(name);
  Alphabet alphabet;
  const Word word = encode("abba", alphabet);
  must(!std::isnan(kernel({word, alphabet}, {word, alphabet})));
}

void fuzz_file(std::string_view bytes) {
  static const testing::TemporaryFolder folder;
  const char kind = bytes.front();
  const std::vector paths{folder.file("input", bytes.substr(1))};
  if (kind == 'n') {
    must(!io::read_names(paths[0]).empty());
    return;
  }
  io::InputOptions options;
  if (kind == 'w' || kind == 'c') {
    options.tokens = kind == 'w' ? Tokens::words : Tokens::chars;
  } else if (kind >= '1' && kind <= '4') {
    options.format = static_cast<io::Format>(kind - '0');
  }
  if (options.format == io::Format::table) {
    options.columns = {"case", "event", "time"};
  }
  io::Files(paths, options).scan([](const Chunk& chunk, const WaitForTurn& /*turn*/) {
    for (std::size_t i = 0; i < chunk.strings.size(); ++i) {
      must(chunk.origin(i).find_first_of("\t\n") == std::string::npos);
      must(chunk.alphabet.spell(chunk.strings[i]).find('\n') == std::string::npos);
    }
  });
}

/// Changes one value, since most changes to bytes would not get past the JSON parser.
void mutate_json(io::Json& root, Random& random) {
  std::vector<io::Json*> nodes{&root};
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    if (nodes[i]->is_structured()) {
      for (io::Json& child : *nodes[i]) {
        nodes.push_back(&child);
      }
    }
  }
  static const io::Json edges = io::Json::parse(
      R"([0, 1, 2, -1, 31, 64, 255, 65536, 4294967295, 9223372036854775807, -9223372036854775808,
          0.5, 1e308, 1e-320, "", "0", "-1", "1/0", "99999999999999999999999", [], [[]], {}, true])");
  io::Json& node = *nodes[random.below(nodes.size())];
  const std::size_t way = random.below(4);
  if (node.is_array() && !node.empty() && way < 2) {
    const std::size_t item = random.below(node.size());
    way == 0 ? node.erase(item) : node.push_back(io::Json(node[item]));
  } else if (node.is_number_unsigned() && way < 2) {
    node = node.get<std::uint64_t>() + random.below(5) - 2;
  } else {
    node =
        io::Json(way == 2 ? *nodes[random.below(nodes.size())] : edges[random.below(edges.size())]);
  }
}

}  // namespace

// NOLINTBEGIN(readability-identifier-naming): libFuzzer's names
extern "C" std::size_t LLVMFuzzerMutate(char* data, std::size_t size, std::size_t room);

extern "C" std::size_t LLVMFuzzerCustomMutator(char* data, std::size_t size, std::size_t room,
                                               unsigned seed) {
  Random random(seed);
  io::Json json = io::Json::parse(data, data + size, nullptr, false);
  if (json.is_object() && random.below(4) > 0) {
    mutate_json(json, random);
    if (const std::string text = json.dump(); text.size() <= room) {
      return text.copy(data, room);
    }
  }
  return LLVMFuzzerMutate(data, size, room);
}

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  const std::string_view input(data, size);
  set_thread_count(1);
  try {
    if (input.starts_with('{')) {
      fuzz_model(input);
    } else if (input.starts_with('k')) {
      fuzz_kernel_name(input.substr(1));
    } else if (input.starts_with('g')) {
      use(Mcfg(input.substr(1)));
    } else if (input.starts_with('t')) {
      const std::string brackets = Tree(input.substr(1)).brackets();
      must(Tree(brackets).brackets() == brackets);
    } else if (input.starts_with('T')) {
      use(TreeGrammar(input.substr(1)));
    } else if (!input.empty()) {
      fuzz_file(input);
    }
  } catch (const Error& error) {
    must(std::strlen(error.what()) > 0);
  }
  return 0;
}
// NOLINTEND(readability-identifier-naming)
