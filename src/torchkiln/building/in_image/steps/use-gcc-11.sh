# Everything that looks for a compiler, nvcc included, finds the one that this CUDA accepts.
for name in cc gcc; do ln -s /usr/bin/gcc-11 /usr/local/bin/$name; done
for name in c++ g++; do ln -s /usr/bin/g++-11 /usr/local/bin/$name; done
