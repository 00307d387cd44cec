package lex

import (
	"fmt"
	"testing"
)

func TestCodecReadsOneValue(t *testing.T) {
	for nexts, want := range []error{errReadNothing, errReadLess, errReadLess, nil, ErrReadMore} {
		r := BorrowReader([]byte(" [1]"), Extents{}, func([]byte, int, any) error { return nil })
		for range nexts {
			_, _ = r.Next()
		}
		_, _ = r.Peek()
		if err := r.Finish(); err != want {
			t.Errorf("after %d tokens: %v, want %v", nexts, err, want)
		}
	}
}

func TestCodecHandsValuesBack(t *testing.T) {
	var got string
	r := BorrowReader([]byte(`[1, {"a":2}]`), Extents{}, func(value []byte, offset int, v any) error {
		got += fmt.Sprintf("%s@%d:%v ", value, offset, v)
		return nil
	})
	r.Elements(func(i int, _ error) bool { return r.Decode(i) == nil })
	if err := r.Finish(); err != nil || got != `1@1:0 {"a":2}@4:1 ` {
		t.Errorf("got %s, %v", got, err)
	}

	w := BorrowWriter([]byte("x"), false, func(dst []byte, v any) ([]byte, error) { return fmt.Append(dst, v), nil })
	w.BeginArray()
	w.Text("<")
	w.Encode(7)
	w.EndArray()
	w.Flush()
	if buf, err := w.Finish(); err != nil || string(buf) != `x["<",7]` {
		t.Errorf("got %s, %v", buf, err)
	}
}

func TestCodecWritesOneValue(t *testing.T) {
	for want, codec := range map[error]func(*Writer){
		errWroteNothing: func(*Writer) {},
		errWroteLess:    func(w *Writer) { w.BeginArray() },
		errWroteMore:    func(w *Writer) { w.Null(); w.Null() },
		errResetInCodec: func(w *Writer) { w.Reset(nil); w.Null() },
	} {
		w := BorrowWriter(nil, true, func(dst []byte, _ any) ([]byte, error) { return dst, nil })
		codec(w)
		if _, err := w.Finish(); err != want {
			t.Errorf("got %v, want %v", err, want)
		}
	}
}
