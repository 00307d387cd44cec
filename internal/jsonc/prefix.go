package jsonc

// BlankPrefix is [Blank] for text that may go on. It also blanks a block comment that
// is not closed, or a slash at the very end, and reports whether there was one.
func BlankPrefix(data []byte) (plain []byte, inComment bool) {
	f := filter{data: data, borrowed: true, comma: none}
	f.run()
	inComment = f.mode == afterSlash || f.mode == inBlockComment || f.mode == afterStar
	if inComment {
		f.blank(f.slash, len(f.data))
	}
	return f.data, inComment
}
