# Builds compiler.cc outside Tileproof, with your own MLIR:
#   cmake -B build -DCMAKE_PREFIX_PATH="$RELEASE;$YOUR_LLVM" && cmake --build build
cmake_minimum_required(VERSION 3.20)
project(compiler C CXX)
set(CMAKE_CXX_STANDARD 17)

find_package(MLIR REQUIRED CONFIG)
find_library(TILEPROOF_LIBRARY tileproof REQUIRED)
find_path(TILEPROOF_INCLUDE tileproof/tileproof.h REQUIRED)

add_executable(compiler compiler.cc)
target_include_directories(compiler SYSTEM PRIVATE ${MLIR_INCLUDE_DIRS} ${LLVM_INCLUDE_DIRS} ${TILEPROOF_INCLUDE})
if(NOT LLVM_ENABLE_RTTI)
  target_compile_options(compiler PRIVATE -fno-rtti)
endif()
# Tileproof comes first, so that its Z3 is found before one that LLVM may load.
target_link_libraries(compiler ${TILEPROOF_LIBRARY} MLIRArithDialect MLIRFuncDialect MLIRParser MLIRTransforms)
