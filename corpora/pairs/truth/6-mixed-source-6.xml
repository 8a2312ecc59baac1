<document reference="6-mixed.txt">
  <feature name="plagiarism" this_offset="254" this_length="307" source_reference="source-6.txt" source_offset="187" source_length="307"/>
  <feature name="plagiarism" this_offset="687" this_length="358" source_reference="source-6.txt" source_offset="1284" source_length="351"/>
  <feature name="plagiarism" this_offset="1315" this_length="353" source_reference="source-6.txt" source_offset="637" source_length="329"/>
</document>
