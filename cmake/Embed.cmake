# Run as a script: writes OUTPUT, a C file in which the string SYMBOL holds the file INPUT.

file(READ ${INPUT} bytes HEX)
string(REGEX REPLACE "(..)" "'\\\\x\\1'," bytes "${bytes}")
file(WRITE ${OUTPUT} "const char ${SYMBOL}[] = {${bytes} 0};\n")
