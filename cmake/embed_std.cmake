# Writes the files of std/ as C arrays. Run with -DFOLDER=... -DOUTPUT=... -P
# With -DBARE=ON their comments, which only tools and readers of shaders see, become blank lines.
file(GLOB paths ${FOLDER}/*.flwk)
set(arrays "")
set(rows "")
foreach(path ${paths})
  get_filename_component(name ${path} NAME_WE)
  file(READ ${path} text)
  if(BARE)
    string(REGEX REPLACE " *//[^\n]*" "" text "${text}")
  endif()
  string(HEX "${text}" hex)
  string(REGEX REPLACE "(..)" "0x\\1," bytes ${hex})
  string(APPEND arrays "static const unsigned char ${name}_text[] = {${bytes} 0};\n")
  string(APPEND rows "        {\"std/${name}.flwk\", (const char *)${name}_text, sizeof ${name}_text - 1},\n")
endforeach()
file(WRITE ${OUTPUT} "#include \"effect/modules.h\"

${arrays}
const flwk_source *flwk_standard_sources(size_t *count) {
    static const flwk_source sources[] = {
${rows}    };
    *count = FLWK_COUNT(sources);
    return sources;
}
")
