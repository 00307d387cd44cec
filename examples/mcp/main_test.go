package main

func Example() {
	main()
	// Output:
	// quote takes {"$schema":"https://json-schema.org/draft/2020-12/schema","additionalProperties":false,"properties":{"first_night":{"description":"The day of arrival.","format":"date","type":"string"},"nights":{"maximum":255,"minimum":0,"type":"integer"}},"required":["first_night","nights"],"type":"object"}
	// error: false, text: {"check_out":"2031-05-17","total_cents":28500}
	// error: true, text: [{"code":"range","message":"expected an integer from 0 to 255","field":"nights","pointer":"/nights","line":1,"column":38}]
}
