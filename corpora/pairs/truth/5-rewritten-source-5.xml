<document reference="5-rewritten.txt">
  <feature name="plagiarism" this_offset="123" this_length="430" source_reference="source-5.txt" source_offset="96" source_length="395"/>
</document>
