package query_test

import (
	"fmt"
	"testing"

	"github.com/saker-go/json/query"
)

// orders returns a document with n records before its last member.
func orders(n int) []byte {
	text := []byte(`{"orders":[`)
	for i := range n {
		text = fmt.Appendf(text, `{"id":%d,"paid":true,"note":"leave at the \"side\" door","total":%d.25,`+
			`"buyer":{"name":"Zoë %d","city":"Oslo"},"items":[{"sku":"A-1","count":2},{"sku":"B-2","count":1}]},`, i, i, i)
	}
	return append(text[:len(text)-1], `],"cursor":"next"}`...)
}

// bySize runs a benchmark on documents of n orders.
func bySize(b *testing.B, prepare func(data []byte, n int) func()) {
	for _, n := range []int{1, 100, 10000} {
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			data := orders(n)
			run := prepare(data, n)
			b.SetBytes(int64(len(data)))
			b.ReportAllocs()
			for b.Loop() {
				run()
			}
		})
	}
}

func BenchmarkGetKey(b *testing.B) {
	bySize(b, func(data []byte, _ int) func() {
		return func() { must(query.Get(data, "cursor").Text()) }
	})
}

func BenchmarkGetIndex(b *testing.B) {
	bySize(b, func(data []byte, n int) func() {
		return func() { must(query.Get(data, "orders", n-1, "buyer", "name").Text()) }
	})
}

func BenchmarkTenPaths(b *testing.B) {
	bySize(b, func(data []byte, n int) func() {
		paths := must(query.Compile(path{"cursor"}, path{"orders", 0, "id"}, path{"orders", 0, "paid"},
			path{"orders", n / 3, "note"}, path{"orders", n / 2, "total"}, path{"orders", n / 2, "items", 1, "sku"},
			path{"orders", n - 1, "id"}, path{"orders", n - 1, "buyer", "name"}, path{"orders", n - 1, "buyer", "city"},
			path{"orders", n - 1, "items", 0, "count"}))
		return func() {
			for _, v := range paths.All(data) {
				must(0, v.Err())
			}
		}
	})
}

func BenchmarkEach(b *testing.B) {
	bySize(b, func(data []byte, _ int) func() {
		paths := must(query.Compile(path{"orders", query.Each, "total"}))
		return func() {
			for _, v := range paths.All(data) {
				must(v.Float64())
			}
		}
	})
}

func BenchmarkSet(b *testing.B) {
	bySize(b, func(data []byte, n int) func() {
		return func() { must(query.Set(data, "Bergen", "orders", n/2, "buyer", "city")) }
	})
}

func BenchmarkDelete(b *testing.B) {
	bySize(b, func(data []byte, n int) func() {
		return func() { must(query.Delete(data, "orders", n/2, "buyer")) }
	})
}

func BenchmarkParse(b *testing.B) {
	bySize(b, func(data []byte, _ int) func() {
		return func() { must(query.Parse(data)) }
	})
}

func BenchmarkParseAndThousandEdits(b *testing.B) {
	bySize(b, func(data []byte, n int) func() {
		return func() {
			doc := must(query.Parse(data))
			for i := range 1000 {
				must(0, doc.Set(i, "orders", i*7%n, "total"))
			}
			doc.Bytes()
		}
	})
}
