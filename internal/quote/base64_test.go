package quote

import (
	"bytes"
	"encoding/base64"
	"math/rand/v2"
	"testing"

	"github.com/saker-go/json/internal/guard"
	"github.com/saker-go/json/internal/simd"
	"github.com/saker-go/json/internal/simd/simdtest"
)

func checkDecodeBase64(t *testing.T, dst, text []byte) {
	t.Helper()
	want := make([]byte, len(dst))
	wantN, wantErr := base64.StdEncoding.Decode(want, text)
	if n, err := DecodeBase64(dst, text); err != wantErr || !bytes.Equal(dst[:n], want[:wantN]) {
		t.Fatalf("%.300q: got %.99x, %v; want %.99x, %v", text, dst[:n], err, want[:wantN], wantErr)
	}
}

func TestBase64(t *testing.T) {
	simdtest.EachLevel(t, func(t *testing.T) {
		r, in, out := rand.NewChaCha8([32]byte{}), guard.New(t, 1<<18), guard.New(t, 1<<18)
		lengths := []int{simd.Window}
		for n := range 300 {
			lengths = append(lengths, n)
		}
		for _, n := range lengths {
			data := make([]byte, n)
			_, _ = r.Read(data)
			text := base64.StdEncoding.AppendEncode(nil, data)
			if got := AppendBase64(out.AtEnd(make([]byte, len(text)))[:0], in.AtEnd(data)); !bytes.Equal(got, text) {
				t.Fatalf("%.99x: got %.300q, want %.300q", data, got, text)
			}
			checkDecodeBase64(t, out.AtEnd(make([]byte, len(text)/4*3)), in.AtEnd(text))
		}

		// Otherwise a kernel that always gave up would pass.
		text := bytes.Repeat([]byte("AZaz09+/"), 17)
		if dst := make([]byte, 200); simd.Enabled() && (simd.DecodeBase64(dst, text) != 128 || simd.EncodeBase64(dst, text) < 96) {
			t.Error("a kernel gave up")
		}
		for i := range text {
			for c := range 256 {
				changed := bytes.Clone(text)
				changed[i] = byte(c)
				checkDecodeBase64(t, make([]byte, len(text)/4*3), changed)
			}
		}
	})
}

func FuzzBase64(f *testing.F) {
	f.Add(append(bytes.Repeat([]byte("QUJD"), 20), "\r\nQQ=="...))
	f.Fuzz(func(t *testing.T, text []byte) { checkDecodeBase64(t, make([]byte, len(text)/4*3), text) })
}
