# make            builds the game for this machine, and `make run` plays it
# make linux      packs it for players into dist/linux; so do `make windows` and `make web`
NAME = @NAME@
TITLE = @NAME@
SOURCES = $(wildcard *.c)
DATA = data
CFLAGS = -std=c17 -O2 -Wall -Wextra -ffp-contract=off

# Where Bough is built or installed. The kits for other platforms are in its lib/bough.
BOUGH ?= @BOUGH@
WINDOWS_CC = x86_64-w64-mingw32-gcc-posix
# Debian's Emscripten needs Debian's Python and Node modules. For your own, `make web WEB_CC=emcc`.
WEB_CC = PATH="/usr/bin:$$PATH" NODE_PATH=/usr/share/nodejs emcc

flags = $(or $(shell PKG_CONFIG_LIBDIR="$(BOUGH)/$1/pkgconfig" PKG_CONFIG_PATH= pkg-config --cflags --libs bough), \
	$(error $(BOUGH)/$1 has no Bough; see its docs/shipping.md))
pack = rm -rf dist/$@ && "$(BOUGH)/bin/bough" pack $< $(DATA) --title "$(TITLE)" -o dist/$@
INPUTS = $(SOURCES) $(wildcard *.h) Makefile

$(NAME): $(INPUTS)
	$(CC) $(CFLAGS) $(SOURCES) -o $@ $(call flags,lib)

$(NAME).exe: $(INPUTS)
	$(WINDOWS_CC) $(CFLAGS) $(SOURCES) -o $@ -mwindows $(call flags,lib/bough/windows/lib)

$(NAME).js: $(INPUTS)
	$(WEB_CC) $(CFLAGS) $(SOURCES) -o $@ $(call flags,lib/bough/web/lib)

run: $(NAME)
	./$(NAME)

linux: $(NAME)
	$(pack)

windows: $(NAME).exe
	$(pack)

web: $(NAME).js
	$(pack)

clean:
	rm -rf $(NAME) $(NAME).exe $(NAME).js $(NAME).wasm dist

.PHONY: run linux windows web clean
