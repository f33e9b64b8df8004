// The contractions, convolutions and poolings that linalg has names for.

#include <map>
#include <string>

#include "absl/strings/match.h"
#include "absl/strings/str_split.h"
#include "e2e_tests/prover_fuzz/generator/operands.h"
#include "e2e_tests/prover_fuzz/generator/statements.h"

namespace tileproof::fuzz {
namespace {

// The shapes of both inputs and the output, a letter for each size. The input
// of a window has 1, 2, 3 where the window has u, v, w and the output x, y, z.
struct Named {
  const char* name;
  const char* shapes;
};

constexpr Named kContractions[] = {
    {"matmul", "mk kn mn"},
    {"matmul", "mk kn mn"},
    {"matmul", "mk kn mn"},
    {"matmul_transpose_a", "km kn mn"},
    {"matmul_transpose_b", "mk nk mn"},
    {"quantized_matmul", "mk kn mn"},
    {"batch_matmul", "bmk bkn bmn"},
    {"batch_matmul_transpose_a", "bkm bkn bmn"},
    {"batch_matmul_transpose_b", "bmk bnk bmn"},
    {"quantized_batch_matmul", "bmk bkn bmn"},
    {"batch_reduce_matmul", "bmk bkn mn"},
    {"matvec", "mk k m"},
    {"vecmat", "k kn n"},
    {"batch_matvec", "bmk bk bm"},
    {"batch_vecmat", "bk bkn bn"},
    {"dot", "k k "},
    {"mmt4d", "mkil nkjl mnij"},
    {"batch_mmt4d", "bmkil bnkjl bmnij"},
};

constexpr Named kWindows[] = {
    {"conv_1d", "1 u x"},
    {"conv_2d", "12 uv xy"},
    {"conv_3d", "123 uvw xyz"},
    {"conv_1d_ncw_fcw", "nc1 fcu nfx"},
    {"conv_1d_nwc_wcf", "n1c ucf nxf"},
    {"conv_2d_nchw_fchw", "nc12 fcuv nfxy"},
    {"conv_2d_nchw_fchw_q", "nc12 fcuv nfxy"},
    {"conv_2d_ngchw_fgchw", "ngc12 fgcuv ngfxy"},
    {"conv_2d_ngchw_gfchw", "ngc12 gfcuv ngfxy"},
    {"conv_2d_ngchw_gfchw_q", "ngc12 gfcuv ngfxy"},
    {"conv_2d_nhwc_fhwc", "n12c fuvc nxyf"},
    {"conv_2d_nhwc_fhwc_q", "n12c fuvc nxyf"},
    {"conv_2d_nhwc_hwcf", "n12c uvcf nxyf"},
    {"conv_2d_nhwc_hwcf_q", "n12c uvcf nxyf"},
    {"conv_2d_nhwgc_gfhwc", "n12gc gfuvc nxygf"},
    {"conv_2d_nhwgc_gfhwc_q", "n12gc gfuvc nxygf"},
    {"conv_3d_ncdhw_fcdhw", "nc123 fcuvw nfxyz"},
    {"conv_3d_ndhwc_dhwcf", "n123c uvwcf nxyzf"},
    {"conv_3d_ndhwc_dhwcf_q", "n123c uvwcf nxyzf"},
    {"depthwise_conv_1d_ncw_cw", "nc1 cu ncx"},
    {"depthwise_conv_1d_nwc_wc", "n1c uc nxc"},
    {"depthwise_conv_1d_nwc_wcm", "n1c ucm nxcm"},
    {"depthwise_conv_2d_nchw_chw", "nc12 cuv ncxy"},
    {"depthwise_conv_2d_nhwc_hwc", "n12c uvc nxyc"},
    {"depthwise_conv_2d_nhwc_hwc_q", "n12c uvc nxyc"},
    {"depthwise_conv_2d_nhwc_hwcm", "n12c uvcm nxycm"},
    {"depthwise_conv_2d_nhwc_hwcm_q", "n12c uvcm nxycm"},
    {"depthwise_conv_3d_ncdhw_cdhw", "nc123 cuvw ncxyz"},
    {"depthwise_conv_3d_ndhwc_dhwc", "n123c uvwc nxyzc"},
    {"depthwise_conv_3d_ndhwc_dhwcm", "n123c uvwcm nxyzcm"},
    {"pooling_nchw_max", "nc12 uv ncxy"},
    {"pooling_nchw_sum", "nc12 uv ncxy"},
    {"pooling_ncw_max", "nc1 u ncx"},
    {"pooling_ncw_sum", "nc1 u ncx"},
    {"pooling_ndhwc_max", "n123c uvw nxyzc"},
    {"pooling_ndhwc_min", "n123c uvw nxyzc"},
    {"pooling_ndhwc_sum", "n123c uvw nxyzc"},
    {"pooling_nhwc_max", "n12c uv nxyc"},
    {"pooling_nhwc_max_unsigned", "n12c uv nxyc"},
    {"pooling_nhwc_min", "n12c uv nxyc"},
    {"pooling_nhwc_min_unsigned", "n12c uv nxyc"},
    {"pooling_nhwc_sum", "n12c uv nxyc"},
    {"pooling_nwc_max", "n1c u nxc"},
    {"pooling_nwc_max_unsigned", "n1c u nxc"},
    {"pooling_nwc_min", "n1c u nxc"},
    {"pooling_nwc_min_unsigned", "n1c u nxc"},
    {"pooling_nwc_sum", "n1c u nxc"},
};

using Sizes = std::map<char, Size>;

Shape Spell(Builder& b, const std::string& letters, int64_t most,
            Sizes& sizes) {
  Shape shape;
  for (char letter : letters) {
    if (!sizes.contains(letter)) {
      // Too many dynamic sizes would make every run long.
      sizes[letter] = most > 2 || b.Chance(40) ? SomeSize(b, most)
                                               : Size{b.Between(1, most)};
    }
    shape.push_back(sizes[letter]);
  }
  return shape;
}

// Chooses the three sizes of each sliding dimension. Returns the attributes.
std::string ChooseWindows(Builder& b, const Texts& shapes, Sizes& sizes) {
  const bool has_attributes = shapes[0][0] == 'n';
  Numbers strides, dilations;
  for (char d = 0; absl::StrContains(shapes[0], '1' + d); ++d) {
    const int64_t stride = has_attributes ? b.Among({1, 1, 2}) : 1;
    const int64_t dilation = has_attributes ? b.Among({1, 1, 2}) : 1;
    const int64_t window = b.Between(1, shapes[0].size() > 4 ? 2 : 3);
    const int64_t span = (window - 1) * dilation + 1;
    Size &input = sizes['1' + d], &output = sizes['x' + d];
    if (b.Chance(b.theme().dynamic / 2)) {
      input = b.Symbol();
      output = Greatest(
          b, Format("0, (d0 - $0) floordiv $1 + 1", {span, stride}), {input});
    } else {
      output = {b.Between(1, shapes[0].size() > 3 ? 3 : 5)};
      input = {(output.value - 1) * stride + span + b.Chance(20)};
    }
    sizes['u' + d] = {window};
    strides.push_back(stride);
    dilations.push_back(dilation);
  }
  if (!has_attributes) return "";
  return Format(
      " {strides = dense<[$0]> : tensor<$2xi64>, "
      "dilations = dense<[$1]> : tensor<$2xi64>}",
      {strides, dilations, std::ssize(strides)});
}

std::string Wider(const std::string& element) {
  if (element == "f16" || element == "bf16") return "f32";
  return element == "i8" || element == "i16" ? "i32" : element;
}

void Add(Builder& b, const Named& op, bool slides) {
  const std::string name = op.name;
  const Texts shapes = absl::StrSplit(op.shapes, ' ');
  const bool quantized = name.ends_with("_q") || name.starts_with("quantized");
  const Kind kind = b.theme().container;
  const std::string element = quantized                    ? "i8"
                              : name.ends_with("unsigned") ? SomeInteger(b)
                                                           : b.theme().element;
  Sizes sizes;
  std::string text = "linalg." + name;
  if (slides) text += ChooseWindows(b, shapes, sizes);
  if (name == "matmul" && b.Chance(15)) {
    text += " {cast = #linalg.type_fn<cast_unsigned>}";
  }
  const auto earlier = b.Find([&](const Value& own) {
    return !slides && own.type.kind == kind && own.type.element == element &&
           own.type.rank() == std::ssize(shapes[0]);
  });
  for (int64_t d = 0; earlier && d < earlier->type.rank(); ++d) {
    sizes[shapes[0][d]] = earlier->type.shape[d];
  }
  const int64_t most = shapes[0].size() > 3 ? 2 : shapes[0].size() > 2 ? 4 : 8;
  const Type window = {kind, element, Spell(b, shapes[1], most, sizes)};
  Values inputs = {
      earlier ? *earlier
              : Operand(b, {kind, element, Spell(b, shapes[0], most, sizes)}),
      name.starts_with("pooling") && b.Chance(70) ? Empty(b, window)
                                                  : Operand(b, window)};
  while (quantized && inputs.size() < 4)
    inputs.push_back(Operand(b, Type::Scalar("i32")));
  const Type result = {kind,
                       quantized || b.Chance(50) ? Wider(element) : element,
                       Spell(b, shapes[2], most, sizes)};
  Structured(b, text, inputs, Destination(b, result, inputs));
}

}  // namespace

void AddNamedLinalg(Builder& b) {
  const bool slides = b.Chance(45);
  Add(b, slides ? b.Among(kWindows) : b.Among(kContractions), slides);
}

}  // namespace tileproof::fuzz
